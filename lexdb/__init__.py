"""A lexical resource server and word sense tagger. The functions are in `lexdb.library`."""

import importlib
from typing import TYPE_CHECKING

from lexdb.errors import LexdbError
from lexdb.types import Sense, Synset, Tag

__all__ = [
    "Collection",
    "LexdbError",
    "Sense",
    "Synset",
    "Tag",
    "collection",
    "compare",
    "complete",
    "hyponyms",
    "related",
    "roget_classes",
    "roget_head",
    "search",
    "sense",
    "senses",
    "synset",
    "tag",
    "tag_frame",
    "tag_many",
    "tag_tokens",
]

if TYPE_CHECKING:
    from lexdb.library.collections import Collection, collection
    from lexdb.library.lexicon import (
        compare,
        complete,
        hyponyms,
        related,
        roget_classes,
        roget_head,
        search,
        sense,
        senses,
        synset,
    )
    from lexdb.library.tagging import tag, tag_frame, tag_many, tag_tokens
else:
    _MODULES = {
        **dict.fromkeys(("tag", "tag_frame", "tag_many", "tag_tokens"), "tagging"),
        **dict.fromkeys(("Collection", "collection"), "collections"),
    }

    def __getattr__(name: str) -> object:
        # Imported on first use, so that a command loads only the modules that it needs.
        if name not in __all__:
            raise AttributeError(f"module 'lexdb' has no attribute {name!r}")
        return getattr(importlib.import_module(f"lexdb.library.{_MODULES.get(name, 'lexicon')}"), name)

    def __dir__() -> list[str]:
        return __all__
