"""Messages in a page's own terms. Services advise as for a terminal, and jobs store what they said."""

import re

_FIELDS = {"lang": "Language", "name": "Name", "links": "Links", "text-column": "Text column"}
_OPTION = rf"--({'|'.join(_FIELDS)})\b"
_SENTENCE = r"(?:^|(?<=[.?] ))(?:(?![.?] ).)*?"
_REST = r"[^`]*`.*?(?:\.(?= |$)|$)"
_LOAD = "An admin can load it under Admin → Resources."

_REWORDINGS: list[tuple[str, str]] = [
    (rf" \({_OPTION}[^)]*\)", ""),
    (r",? or (?:use|run) `lexdb [^`]*`", ""),
    (r"Use `lexdb load` on the server\.", "Ask whoever runs the server to load it."),
    (r"(?<=\. )(Choose from .*?), or load one with `lexdb load[^`]*`\.", r"\1."),
    (r"with `lexdb submit`", "by uploading them"),
    (r"`lexdb submit` and the API's reply list", "The API's reply lists"),
    (rf"{_SENTENCE}`lexdb (?:load|resources){_REST}", _LOAD),
    (rf"{_SENTENCE}`lexdb {_REST}", "Ask whoever runs the server."),
    (r"\b(such as|as in) --(?:lang|name) ", r"\1 "),
    (rf"Leave {_OPTION} out", r"Leave --\1 empty"),
    (rf"\bwith {_OPTION}", r"in --\1"),
]


def in_page_terms(message: object) -> str:
    """The message with its commands and options changed for what a page offers."""
    text = str(message)
    if "`lexdb " not in text and "--" not in text:
        return text
    for pattern, wording in _REWORDINGS:
        text = re.sub(pattern, wording, text)
    return re.sub(rf"(?<!\S){_OPTION}", lambda found: f"the {_FIELDS[found[1]]} field", text)
