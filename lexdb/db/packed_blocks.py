"""Some whole documents as arrays that a search can scan as they are."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lexdb.db.packed_words import CONFIDENCE, JOINED, OPENS, Array, unpack_words

# A type's marks are these, with `OPENS` and `JOINED`.
LEADS = 4096  # the first token of a multiword
WORD = 8192  # has a letter or a digit

_MARK_SHIFT, _LABEL_SHIFT, _FORM_SHIFT = 10, 3, 35
_HEADER = np.dtype([("dtype", "S8"), ("length", "<i8")])
_ALIGNMENT = 8


class BlockArrays(NamedTuple):
    """Tokens with one form, label and marks are of one type. A token of type 0 ends each document."""

    document_ids: Array  # in order
    bounds: Array  # where each document starts, and where the last ends
    words: Array  # in each document
    passage_ids: Array  # of the rows of `passage_words`
    passage_starts: Array
    sentences: Array  # the tokens marked `OPENS`
    tokens: Array  # the type of each
    confidences: Array  # of each token that has a label
    forms: Array  # of each type, like `labels` and `marks`: an index into `spellings`
    labels: Array
    marks: Array
    spellings: Array  # in the order of their `casefold`; as `pack_strings` packs them, like `lemmas`
    lemmas: Array  # of each type that `needs_lemma`; empty until they are worked out


def make_block(passage_ids: Sequence[int], owners: Sequence[int], packed: Sequence[bytes]) -> BlockArrays:
    """Of rows of `passage_words`, in the order of the text."""
    read, listed, sizes = unpack_words(packed)
    document_ids, document_of = np.unique(owners, return_inverse=True)
    ends = np.bincount(document_of, sizes).astype(int).cumsum()
    bounds = np.append(0, ends + np.arange(1, len(ends) + 1))

    spellings = sorted(dict.fromkeys(["", *listed]), key=str.casefold)
    number = {form: index for index, form in enumerate(spellings)}
    forms = np.fromiter(map(number.__getitem__, listed), np.int64, len(listed))[read["form"]]
    is_joined = read["marks"] & JOINED > 0
    marks = read["marks"] & (OPENS | JOINED) | (np.roll(is_joined, -1) & ~is_joined) * LEADS
    keys = forms << _FORM_SHIFT | read["label"].astype(np.int64) << _LABEL_SHIFT | marks >> _MARK_SHIFT
    types, tokens = np.unique(np.insert(keys, ends, OPENS >> _MARK_SHIFT), return_inverse=True)

    forms, rest = np.divmod(types, 1 << _FORM_SHIFT)
    labels, marks = np.divmod(rest, 1 << _LABEL_SHIFT)
    is_word = np.array([form.isalnum() or any(map(str.isalnum, form)) for form in spellings])[forms]
    marks = marks << _MARK_SHIFT | is_word * WORD
    return BlockArrays(
        document_ids=document_ids,
        bounds=bounds,
        words=np.add.reduceat(is_word[tokens], bounds[:-1], dtype=int),
        passage_ids=np.array(passage_ids),
        passage_starts=sizes.cumsum() - sizes + document_of,
        sentences=narrowed(np.flatnonzero((marks & OPENS > 0)[tokens])),
        tokens=narrowed(tokens),
        confidences=read["marks"][read["label"] > 0] & CONFIDENCE,
        forms=narrowed(forms),
        labels=narrowed(labels),
        marks=marks.astype(np.uint16),
        spellings=pack_strings(spellings),
        lemmas=pack_strings(()),
    )


def with_lemmas(block: BlockArrays, lemmatise: Callable[[str], str]) -> BlockArrays:
    spellings = unpack_strings(block.spellings)
    forms = block.forms[needs_lemma(block.labels, block.marks)].tolist()
    return block._replace(lemmas=pack_strings(lemmatise(spellings[form]) for form in forms))


def needs_lemma(labels: Array, marks: Array) -> Array:
    """The types whose own lemma no label gives."""
    return np.asarray((labels == 0) | (marks & LEADS > 0))


def pack_block(block: BlockArrays) -> bytes:
    header = np.array([(array.dtype.str, len(array)) for array in block], _HEADER)
    return b"".join(array.tobytes() + bytes(-array.nbytes % _ALIGNMENT) for array in (header, *block))


def unpack_block(packed: bytes) -> BlockArrays:
    """The arrays are views of `packed`, as copying them would take longer than reading it."""
    header = np.frombuffer(packed, _HEADER, len(BlockArrays._fields))
    arrays, offset = [], header.nbytes
    for dtype, length in header.tolist():
        arrays.append(array := np.frombuffer(packed, dtype.decode(), length, offset))
        offset += array.nbytes + -array.nbytes % _ALIGNMENT
    return BlockArrays(*arrays)


def pack_strings(strings: Iterable[str]) -> Array:
    return np.frombuffer("\0".join([*strings, ""]).encode(), np.uint8)


def unpack_strings(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\0")[:-1]


def narrowed(numbers: Array) -> Array:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))
