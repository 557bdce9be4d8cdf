"""Lists of tags that know how to show themselves."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from lexdb.library import display, frames
from lexdb.types import Tag

if TYPE_CHECKING:
    import pandas as pd


class Tags(list[Tag]):
    """A list. A notebook shows it as marked text if the tags are of one `text`, and else as a table."""

    def __init__(self, tags: Iterable[Tag] = (), text: str | None = None) -> None:
        super().__init__(tags)
        self.text = text

    def to_pandas(self) -> "pd.DataFrame":
        return frames.frame_of(self, stored=self.text is None)

    def _repr_html_(self) -> str:
        return display.tags_html(self) if self.text is None else display.text_html(self.text, self)
