"""Tagging a text, a caller's tokens, many texts, or a column of a DataFrame."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from lexdb.formats.documents.tokenised import Tokenised
from lexdb.library import arguments, frames
from lexdb.library.installation import workspace
from lexdb.library.other_language import warned
from lexdb.library.results import Tags
from lexdb.services.install.progress_bars import terminal_progress
from lexdb.services.tagging.batches import Item, read_all
from lexdb.services.tagging.tagger import Tagger, Wanted, get_tagger, wanted_words
from lexdb.text.passages import split_passages
from lexdb.types import ENGLISH, Passage, Tag

if TYPE_CHECKING:
    import pandas as pd

_EMPTY = Passage(0, "", 0, ())


def tag(
    text: str,
    *,
    method: str | None = None,
    target: str | None = None,
    span: tuple[int, int] | None = None,
    pos: str | None = None,
    lang: str = ENGLISH,
    min_confidence: float | None = None,
    options: Mapping[str, object] | None = None,
) -> Tags:
    """The sense of each word of a text, of each use of the target word, or of the word at a span."""
    if not isinstance(text, str):
        hint = "For a list, use tag_many or tag_tokens." if isinstance(text, list | tuple) else ""
        raise arguments.wrong_type("text", text, "a str", hint)
    wanted = _wanted(target, pos, min_confidence, has_span=span is not None)
    place = None if span is None else _span(span)
    tagger = checked_tagger(method, lang, options)
    if place:
        return Tags(tagger.tag_span(text, place, pos=wanted.pos, min_confidence=wanted.min_confidence), text)
    return warned(Tags(tagger.tag(text, **wanted._asdict()), text), text, tagger)


def tag_tokens(
    tokens: Iterable[str],
    *,
    pos: Iterable[str | None] | None = None,
    method: str | None = None,
    lang: str = ENGLISH,
    min_confidence: float | None = None,
    options: Mapping[str, object] | None = None,
) -> list[Tag | None]:
    """A tag or None for each token. The tokens of a multiword share one tag.

    `pos` has a WordNet letter, a Universal tag, a Penn Treebank tag or None for each token.
    """
    words = list(arguments.in_order("tokens", tokens, "a list of str", "For a whole text, use tag."))
    for word in words:
        if not isinstance(word, str):
            hint = "Give the words here, and their tags as pos." if isinstance(word, tuple) else ""
            raise arguments.wrong_type("Each token", word, "a str", hint)
    classes = None
    if pos is not None:
        given = arguments.in_order("pos", pos, "a list with a tag for each token")
        classes = [None if arguments.is_missing(each) else each for each in given]
        for each in classes:
            arguments.optional_strings(pos=each)
    wanted, tokenised = _wanted(None, None, min_confidence), Tokenised.of_words(words, classes)
    [tags] = tag_passages(checked_tagger(method, lang, options), [list(tokenised.passages())], wanted)
    return tokenised.by_token(tags)


def tag_many(
    texts: Iterable[str | None],
    *,
    method: str | None = None,
    target: str | None = None,
    pos: str | None = None,
    lang: str = ENGLISH,
    min_confidence: float | None = None,
    options: Mapping[str, object] | None = None,
    processes: int = 1,
) -> Iterator[Tags]:
    """Lazily, what `tag` gives for each text. A missing value has no tags."""
    given = arguments.in_order("texts", texts, "a list of str", "Use tag for one, or tag_frame for a table.")
    wanted, processes = _wanted(target, pos, min_confidence), arguments.count("processes", processes)
    return _tag_texts(checked_tagger(method, lang, options), enumerate(given), wanted, processes)


def tag_frame(
    frame: "pd.DataFrame",
    column: Hashable,
    *,
    method: str | None = None,
    target: str | None = None,
    pos: str | None = None,
    lang: str = ENGLISH,
    min_confidence: float | None = None,
    options: Mapping[str, object] | None = None,
    processes: int = 1,
) -> "pd.DataFrame":
    """A row for each tag of a column's texts, under the index of the text's own row."""
    texts = frames.column_of(frame, column)
    wanted, processes = _wanted(target, pos, min_confidence), arguments.count("processes", processes)
    tagged = list(_tag_texts(checked_tagger(method, lang, options), texts.items(), wanted, processes))
    table = frames.frame_of([tag for tags in tagged for tag in tags], stored=False)
    table.index = frame.index.repeat([len(tags) for tags in tagged])
    return table


def checked_tagger(method: str | None, lang: str, options: Mapping[str, object] | None) -> Tagger:
    arguments.strings(lang=lang)
    arguments.optional_strings(method=method)
    if not isinstance(options, Mapping | None):
        raise arguments.wrong_type("options", options, "a dict")
    tagger = get_tagger(workspace(), method, lang=lang, options=options)
    if method or lang != ENGLISH:  # it may have a model to build
        with terminal_progress() as progress:
            tagger.prepare(progress)
    return tagger


def tag_passages(
    tagger: Tagger, texts: Iterable[Sequence[Passage]], wanted: Wanted, processes: int = 1
) -> Iterator[Tags]:
    """The tags of each text, given its passages."""
    items: Iterator[Item[bool]] = (
        (number == len(passages or [_EMPTY]), None, passage)
        for passages in texts
        for number, passage in enumerate(passages or [_EMPTY], 1)
    )
    tags: list[Tag] = []
    pieces = []
    for is_last, passage, tagged in read_all(tagger, items, wanted, processes):
        tags += tagged.tags
        pieces.append(passage.text)
        if is_last:
            yield warned(Tags(tags, text := "".join(pieces)), text, tagger)
            tags, pieces = [], []


def _tag_texts(
    tagger: Tagger, texts: Iterable[tuple[Hashable, Any]], wanted: Wanted, processes: int
) -> Iterator[Tags]:
    def passages(place: Hashable, text: Any) -> list[Passage]:
        if isinstance(text, str):
            return list(split_passages(text))
        if arguments.is_missing(text):
            return []
        raise arguments.wrong_type(f"The text at {place!r}", text, "a str or missing")

    return tag_passages(tagger, (passages(*each) for each in texts), wanted, processes)


def _wanted(target: str | None, pos: str | None, min_confidence: object, has_span: bool = False) -> Wanted:
    arguments.optional_strings(target=target, pos=pos)
    return wanted_words(target, pos, arguments.share("min_confidence", min_confidence), has_span=has_span)


def _span(span: Any) -> tuple[int, int]:
    if not hasattr(span, "__len__") or isinstance(span, str) or len(span) != 2:
        raise arguments.wrong_type("span", span, "a pair (start, end)")
    start, end = (arguments.count("Each end of a span", each, 0) for each in span)
    return start, end
