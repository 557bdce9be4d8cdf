"""Plain records, and the views of the database that text analysis and methods rely on."""

from lexdb.types.analysis import Clue, Gap, GivenClass, Passage, Reason, Span, Target, Text, Token, Vectors
from lexdb.types.corpora import TaggedCorpus, TaggedDocument, TaggedToken
from lexdb.types.progress import Progress, no_progress
from lexdb.types.senses import ENGLISH, NO_SENSE, POS_NAMES, Entry, Lexicon, Pos, Sense, Synset
from lexdb.types.tags import TAG_FIELDS, Alternative, Basis, Check, Outcome, Tag, TagField

__all__ = [
    "ENGLISH",
    "NO_SENSE",
    "POS_NAMES",
    "TAG_FIELDS",
    "Alternative",
    "Basis",
    "Check",
    "Clue",
    "Entry",
    "Gap",
    "GivenClass",
    "Lexicon",
    "Outcome",
    "Passage",
    "Pos",
    "Progress",
    "Reason",
    "Sense",
    "Span",
    "Synset",
    "Tag",
    "TagField",
    "TaggedCorpus",
    "TaggedDocument",
    "TaggedToken",
    "Target",
    "Text",
    "Token",
    "Vectors",
    "no_progress",
]
