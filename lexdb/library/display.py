"""HTML for notebooks, which have none of the reader's style sheets."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from lexdb.types import POS_NAMES, Sense, Synset, Tag

_MOST_CHARACTERS = 20_000
_MOST_ROWS = 50
# Between the reader's light and dark tones, as a notebook may have either theme.
_TONES = {"n": "#4a80bf", "v": "#c8674a", "a": "#629447", "r": "#9a6bb8"}
# The classes keep MathJax from reading what lies between two dollar signs.
_FRAME = Markup('<div class="tex2jax_ignore mathjax_ignore">{}</div>')
_TEXT = Markup('<div dir="auto" style="font: 1.1rem/1.95 Georgia, serif; white-space: pre-wrap">{}</div>')
_MARK = Markup(
    '<span title="{}" style="text-decoration: underline {} 2px {}; text-underline-offset: 0.3em">{}</span>'
)
_NOTE = Markup('<div style="font-size: 0.8rem; line-height: 2; opacity: 0.8">{}</div>')
_CELL = Markup('<{0} style="text-align: left; padding: 0.2em 0.5em">{1}</{0}>')


def text_html(text: str, tags: Sequence[Tag]) -> str:
    """As in the reader: a colour for each word class, dots for doubt, and the gloss under the pointer."""
    shown = text[:_MOST_CHARACTERS]
    key = [_MARK.format("", "solid", _TONES[pos], name) for pos, name in POS_NAMES.items()]
    key.append(_MARK.format("", "dotted", "gray", "uncertain"))
    if len(text) > len(shown):
        key.append(Markup("The first {:,} of {:,} characters.").format(len(shown), len(text)))
    marked = _TEXT.format(Markup().join(_pieces(shown, tags)))
    return _FRAME.format(marked + _NOTE.format(Markup(" &ensp;").join(key)))


def tags_html(tags: Sequence[Tag]) -> str:
    rows = [_row("th", "Text", "Sense", "Confidence", "Gloss")]
    for tag in tags[:_MOST_ROWS]:
        left, right = (getattr(tag, side, "") for side in ("left", "right"))
        text = left[-40:] + _marked(tag.text, tag) + right[:40]
        confidence = "" if tag.confidence is None else f"{tag.confidence:.2f}"
        rows.append(_row("td", text, tag.sense.id or tag.reason or "", confidence, tag.sense.gloss))
    note = _NOTE.format(f"The first {_MOST_ROWS} of {len(tags):,}.") if len(tags) > _MOST_ROWS else ""
    return _FRAME.format(Markup("<table>{}</table>{}").format(Markup().join(rows), note))


def meaning_html(meaning: Sense | Synset) -> str:
    if isinstance(meaning, Sense):
        words, identifier = meaning.form or meaning.lemma, meaning.id
    else:
        words, identifier = ", ".join(meaning.words), meaning.name or meaning.id
    line = Markup('<b>{}</b> <i style="color: {}">{}</i> <code>{}</code><br>{}').format(
        words.replace("_", " "), _TONES[meaning.pos], POS_NAMES[meaning.pos], identifier, meaning.gloss
    )
    return _FRAME.format(line)


def _pieces(text: str, tags: Sequence[Tag]) -> Iterator[str]:
    parts = [(span, tag) for tag in tags for span in tag.parts or [(tag.start, tag.end)]]
    position = 0
    for (start, end), tag in sorted(parts, key=lambda part: part[0]):
        if position <= start and end <= len(text):
            yield text[position:start]
            yield _marked(text[start:end], tag)
            position = end
    yield text[position:]


def _marked(text: str, tag: Tag) -> Markup:
    is_unsure = tag.basis == "fallback" or (tag.confidence is not None and tag.confidence < 0.5)
    style = "double" if tag.basis == "corrected" else "dotted" if is_unsure else "solid"
    return _MARK.format(f"{tag.sense.id} {tag.sense.gloss}", style, _TONES[tag.sense.pos], text)


def _row(kind: str, *cells: str) -> Markup:
    return Markup("<tr>{}</tr>").format(Markup().join(_CELL.format(kind, cell) for cell in cells))
