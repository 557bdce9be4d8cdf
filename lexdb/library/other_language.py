"""Saying that a text is in another language. It is a warning, as one stray text must not end a batch."""

import warnings

from lexdb.errors import LanguageError
from lexdb.lang.codes import language_tag
from lexdb.lang.offered import usual_name
from lexdb.library.results import Tags
from lexdb.services.tagging.tagger import Tagger

_SHORTEST = 50  # characters
_CHARACTERS_PER_TAG = 20  # a text in the right language has more tags than this gives, and is not checked


def warned(tags: Tags, text: str, tagger: Tagger) -> Tags:
    if len(text) >= max(_SHORTEST, _CHARACTERS_PER_TAG * len(tags)):
        from lexdb.formats.documents.language import Vocabulary, check_language

        try:
            check_language(text, Vocabulary(tagger.lexicon))
        except LanguageError as error:
            warnings.warn(
                f"A text reads as {usual_name(error.language)}, but was tagged as "
                f'{usual_name(tagger.lexicon.language)}. Give lang="{language_tag(error.language)}".',
                stacklevel=3,
            )
    return tags
