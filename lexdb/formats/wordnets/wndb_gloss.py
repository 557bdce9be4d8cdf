"""Parting a WordNet gloss into its definition and its quoted examples."""

import re

from lexdb.formats.wordnets.records import Example

_FIRST_EXAMPLE = re.compile(r'(?:[;:,]\s*(?:(?:as in )?e\.g\.,?\s*)?|\se\.g\.,?\s*|(?<=\))\s*)(?=")')
# A quotation and what follows it. Quotes inside brackets belong to a remark and start nothing.
_QUOTATION = re.compile(r'"([^"]*)"((?:\([^()]*\)|[^"])*)')
_SEPARATORS = " ;:,."


def split_gloss(gloss: str) -> tuple[str, list[Example]]:
    """Quotes that the definition itself needs stay in it, and so do remarks among the examples."""
    if '"' not in gloss:
        return gloss.strip(" ;"), []
    start = next(
        (
            match
            for match in _FIRST_EXAMPLE.finditer(gloss)
            if gloss.count("(", 0, match.end()) <= gloss.count(")", 0, match.end()) or ";" in match[0]
        ),
        None,
    )
    if start is None:
        return _split_unbalanced(gloss, "") if gloss.count('"') % 2 else (gloss.strip(" ;"), [])
    definition, rest = gloss[: start.start()].strip(" ;"), gloss[start.end() :]
    if rest.count('"') % 2:
        return _split_unbalanced(definition, rest)
    parts, examples = [definition], []
    for text, after in _QUOTATION.findall(rest):
        attached, _, remark = (part.strip() for part in after.partition(";"))
        if text.endswith(",") and attached[:1].islower():
            examples.append(Example(f'"{text}" {attached}'))  # as in: "I know that," he said dryly
        elif attached[:1].islower() and " " in attached:
            parts.append(f'"{text}" {attached}')  # as in: "on her beam-ends" means heeled over
        elif text.strip(_SEPARATORS):
            note = attached.strip(" ,:-")
            examples.append(Example(text.strip(" ;"), None if note in ("", ".", ")", "or", "and") else note))
        if remark.strip(_SEPARATORS):
            parts.append(remark.strip(" ;:,"))
    return "; ".join(filter(None, parts)), examples


def _split_unbalanced(definition: str, rest: str) -> tuple[str, list[Example]]:
    """A few glosses lost a quotation mark, so only the semicolons can be trusted."""
    if not rest and ";" in definition:
        definition, _, rest = definition.rpartition(";")
    texts = (text.strip(' ;:"') for text in rest.split(";"))
    return definition.strip(' ;"'), [Example(text) for text in texts if text]
