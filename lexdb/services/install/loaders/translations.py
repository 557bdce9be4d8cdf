"""Aligning the words of a user's translations, and loading them as a parallel corpus."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from lexdb.errors import InputError
from lexdb.formats.corpora.parallel import SentencePair
from lexdb.formats.translations.read import UNTRANSLATED, Bitext
from lexdb.lang.generic.tokeniser import plain_words
from lexdb.services.bilingual.own import ALIGNED_CREDIT
from lexdb.services.install.loaders.parallel import store_pairs
from lexdb.services.resources.catalogue import own_resource
from lexdb.services.resources.multilingual import get_encoder
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Progress
from lexdb.wsd.bilingual.word_links import link_words


def load_bitext(workspace: Workspace, bitext: Bitext, name: str, progress: Progress) -> None:
    """The links wait in a file, so that neither memory nor the database is held while they are found."""
    with TemporaryDirectory(prefix="lexdb-") as folder:
        spool, size = Path(folder, "pairs.jsonl"), 0
        with spool.open("w", encoding="ascii", newline="\n") as file:
            for pair in _aligned(workspace, bitext, progress):
                print(json.dumps(pair), file=file)
                size += 1
        if not size:
            raise InputError("No line has words on both sides, only markup. Give the text itself.")
        info = own_resource("parallel", name, f"{ENGLISH}-{bitext.language}", [spool])
        left_out = bitext.left_out.copy()
        left_out[UNTRANSLATED] += len(bitext.pairs) - size
        with spool.open(encoding="ascii") as file:
            pairs = (SentencePair(*json.loads(line)) for line in file)
            store_pairs(workspace, replace(info, credit=ALIGNED_CREDIT), pairs, size, progress, +left_out)


def _aligned(workspace: Workspace, bitext: Bitext, progress: Progress) -> Iterator[SentencePair]:
    encoder = get_encoder(workspace, progress)
    for done, pair in enumerate(bitext.pairs):
        progress("Aligning the words", done, len(bitext.pairs))
        english, other = plain_words(pair.english, ENGLISH), plain_words(pair.other, bitext.language)
        if english and other:
            yield SentencePair(english, other, link_words(encoder, english, other))
