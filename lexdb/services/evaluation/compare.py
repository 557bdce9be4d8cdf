"""One sentence under several methods, with each one's reasons for one of its words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lexdb.errors import InputError, LimitError, NotFoundError, NotReadyError
from lexdb.formats.documents.language import Vocabulary, check_language
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.text.passages import split_passages
from lexdb.types import ENGLISH, Clue, Tag
from lexdb.wsd.registry import DEFAULT_METHOD, method_info

MAX_CHARACTERS = 500
USUAL_METHODS = ("first-sense", "simplified-lesk", "corpus-lesk", "naive-bayes", "knn", DEFAULT_METHOD)


@dataclass(frozen=True)
class Opinion:
    method: str
    tags: Sequence[Tag] = ()
    chosen: Tag | None = None  # its tag for the word in question
    clues: Sequence[Clue] = ()
    failure: str | None = None  # why it could not run


@dataclass(frozen=True)
class Comparison:
    at: int | None  # where the word in question starts; None if no word has senses
    opinions: Sequence[Opinion]


def compare(
    workspace: Workspace, text: str, methods: Sequence[str], at: int | None = None, lang: str = ENGLISH
) -> Comparison:
    """Without `at`, the word in question is the one on which the methods differ most."""
    if len(text) > MAX_CHARACTERS:
        raise LimitError(
            f"Methods are compared on up to {MAX_CHARACTERS} characters. Give a sentence or two."
        )
    passage = next(iter(split_passages(text)), None)
    if passage is None or not text.strip():
        raise InputError("There is no text to compare the methods on. Give a sentence.")
    names = dict.fromkeys(method_info(name).name for name in methods or USUAL_METHODS)
    check_language(text, Vocabulary(get_lexicon(workspace, lang)))
    taggers, opinions = {}, []
    for name in names:
        try:
            taggers[name] = get_tagger(workspace, name, lang=lang)
            opinions.append(Opinion(name, taggers[name].read_passages([passage])[0].tags))
        except (InputError, NotFoundError, NotReadyError) as error:
            opinions.append(Opinion(name, failure=str(error)))
    at = _word_in_question([tag for opinion in opinions for tag in opinion.tags], at)
    for index, opinion in enumerate(opinions):
        if chosen := next((tag for tag in opinion.tags if tag.start == at), None):
            candidates = taggers[opinion.method].explain(passage, chosen.start).candidates
            clues = next((each.clues for each in candidates if each.sense == chosen.sense), ())
            opinions[index] = replace(opinion, chosen=chosen, clues=clues)
    return Comparison(at, opinions)


def _word_in_question(tags: Sequence[Tag], at: int | None) -> int | None:
    if at is not None:
        starts = [tag.start for tag in tags if tag.start <= at < tag.end]
        if not starts:
            raise InputError(f"No word with senses is at offset {at}. Choose another word.")
        return max(starts)
    senses = defaultdict(set)
    for tag in tags:
        senses[tag.start].add(tag.sense.id)
    return max(senses, key=lambda start: len(senses[start]), default=None)
