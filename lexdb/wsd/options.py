"""A method's options, checked the same way wherever they are typed."""

from collections.abc import Iterable
from dataclasses import dataclass

from lexdb.errors import InputError

OptionValue = bool | int | float | str

_SWITCHES = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


def split_options(pairs: Iterable[str], form: str = "NAME=VALUE") -> dict[str, str]:
    """The values of typed options, by name. `form` shows how one is written."""
    options = {}
    for pair in pairs:
        name, sign, value = pair.partition("=")
        if not sign:
            raise InputError(f"Write a method's option as {form}, not {pair!r}.")
        options[name] = value
    return options


@dataclass(frozen=True)
class Option:
    name: str
    default: OptionValue
    help: str
    limits: tuple[float, float] = (0, 1)  # for a number
    choices: tuple[str, ...] = ()  # for a string; empty allows any

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        if isinstance(self.default, str):
            return f"one of {', '.join(self.choices)}" if self.choices else "a name"
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        return f"{kind} from {self.limits[0]:g} to {self.limits[1]:g}"

    def parse(self, given: object) -> OptionValue:
        text = str(given).strip()
        try:
            if isinstance(self.default, bool):
                return _SWITCHES[text.lower()]
            if isinstance(self.default, str):
                return self.choices[self.choices.index(text.lower())] if self.choices else text
            number = type(self.default)(text)
            if self.limits[0] <= number <= self.limits[1]:
                return number
        except (KeyError, ValueError):
            pass
        raise InputError(f"The option {self.name} must be {self.allowed}, not {text!r}.")
