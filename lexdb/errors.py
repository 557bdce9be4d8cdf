"""Failures that a user can act on. Each message is one line that names the cause and the remedy."""


class LexdbError(Exception):
    """The base of every expected failure. `field` names the parameter at fault, for a form to point at."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class InputError(LexdbError):
    """A file, text or option cannot be used as given."""


class LimitError(InputError):
    """The input is past a stated limit."""


class LanguageError(InputError):
    """It would work in `language`: one that the text was `detected` to be in, or that is not loaded."""

    language = ""  # ISO 639-3
    detected = False

    def about(self, language: str, *, detected: bool = False) -> "LanguageError":
        self.language, self.detected = language, detected
        return self


class NotFoundError(LexdbError):
    """Nothing has the name or id that was asked for."""


class ConflictError(LexdbError):
    """The request does not fit the present state of what it would change."""


class NotReadyError(LexdbError):
    """A resource or service that the request needs is missing or unreachable."""
