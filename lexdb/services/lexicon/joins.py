"""Joining a synset to Roget, FrameNet, SemCor, other languages, translations and users' documents."""

from collections.abc import Sequence

from lexdb.services.bilingual.translations import Translations, sense_translations, synset_translations
from lexdb.services.lexicon.frames import frames_evoked
from lexdb.services.lexicon.records import Joins
from lexdb.services.lexicon.uses import CorpusUse, corpus_uses, document_uses
from lexdb.services.resources import framenet
from lexdb.services.resources.catalogue import list_resources, want
from lexdb.services.resources.crossing import concept_words, map_senses
from lexdb.services.resources.thesaurus import get_thesaurus
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import WORDNET_30, get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.text.thesaurus import HeadLink
from lexdb.types import ENGLISH, Sense, Synset

USES_SHOWN = 5


def joins_of(
    workspace: Workspace,
    lexicon: StoredLexicon,
    synset: Synset,
    members: Sequence[Sense],
    sense: Sense | None,
) -> Joins:
    want(workspace, "roget", "semcor")
    loaded = {(resource.name, resource.version): resource.id for resource in list_resources(workspace)}
    # Roget, FrameNet, SemCor and the translations hang from WordNet 3.0.
    english = _english_senses(workspace, lexicon, synset, members) if WORDNET_30 in loaded else []
    concept = english[0] if english else None
    if sense and lexicon.language == ENGLISH:
        english = [each for each in english if each.lemma == sense.lemma]
    counterpart: dict[str, str] = {}
    translations: list[Translations] = []
    if english and sense and lexicon.language == ENGLISH:
        counterpart, translations = {"sense_key": english[0].id}, sense_translations(workspace, english[0].id)
    elif concept:
        counterpart, translations = {"synset": concept.synset}, synset_translations(workspace, concept.synset)
    heads: Sequence[HeadLink] = ()
    if concept and ("roget", "1911") in loaded:
        heads = get_thesaurus(workspace).heads_of([concept.synset]).get(concept.synset, ())
    sentences: list[CorpusUse] = []
    with workspace.database.read() as connection:
        if english and (semcor := loaded.get(("semcor", "3.0"))):
            sentences = corpus_uses(connection, semcor, [each.id for each in english], USES_SHOWN)
        uses = document_uses(connection, [sense] if sense else members, USES_SHOWN)
        evoked = frames_evoked(connection, english) if (framenet.KIND, framenet.VERSION) in loaded else []
    languages = concept_words(workspace, concept.ili if concept else synset.ili, lexicon.language)
    return Joins(
        *(tuple(heads), tuple(sentences), tuple(languages), tuple(translations), tuple(uses)),
        in_wordnet_30=counterpart,
        frames_evoked=tuple(evoked),
    )


def _english_senses(
    workspace: Workspace, lexicon: StoredLexicon, synset: Synset, members: Sequence[Sense]
) -> Sequence[Sense]:
    """The senses of the same concept in WordNet 3.0."""
    if (lexicon.inventory, lexicon.version) == WORDNET_30:
        return members
    english = get_lexicon(workspace)
    ids = english.synsets_by_ili([synset.ili]).get(synset.ili) if synset.ili else None
    ids = ids or [sense.synset for sense in map_senses(members, english).values()]
    return english.senses_by_synset(ids[:1])[ids[0]] if ids else ()
