"""Putting an item to a person, and storing what they say: an annotator's blind answer, or a correction."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from sqlalchemy import delete, insert, select

from lexdb.db.bulk import batched
from lexdb.db.portable import now, snapshot
from lexdb.db.tables.samples import correction_notes, sample_answers, sample_items
from lexdb.errors import ConflictError, InputError, LimitError, NotFoundError
from lexdb.services.accounts.roles import Account
from lexdb.services.documents.correction_log import document_version
from lexdb.services.documents.labels import label_ids, label_key
from lexdb.services.documents.reader import cut_sentence, read_page_at
from lexdb.services.documents.stored import Document, get_document
from lexdb.services.lexicon.queries import MAX_QUERY_LENGTH, find_sense
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon, run_selector
from lexdb.services.review.corrections import MAX_PLACES, Place, correct
from lexdb.services.review.selection import senses_named
from lexdb.services.samples.items import Item, Sheet, get_sheet, read_sheet
from lexdb.services.samples.stored import Annotator, Sample, lock_sample
from lexdb.services.workspace import Workspace
from lexdb.types import Passage, Sense, Synset

MAX_NOTE = 2000
_NEAR, _FAR = 300, 1200  # characters on each side

Pieces = Sequence[tuple[str, bool]]  # text, and whether it is the word in question


@dataclass(frozen=True)
class Question:
    item: Item
    document: Document
    version: int
    sentence: Pieces
    surroundings: Pieces
    choices: Sequence[tuple[Sense, Synset | None]]


def ask(workspace: Workspace, sheet: Sheet, item: Item, word: str = "") -> Question:
    """With `word`, its senses come first. A hidden suggestion has its usual place among its lemma's."""
    page = read_page_at(workspace, item.document_id, item.start)
    lexicon, entry = _lexicon(workspace, page.document), (item.sense.lemma, item.sense.pos)
    said = filter(None, (*item.answers.values(), item.gold, item.earlier))
    given = [sense for answer in said for sense in answer.senses]
    senses = senses_named(workspace, word, lexicon.selector) if word else []
    if word and not senses:
        raise InputError(f"{lexicon.title} has no “{word}”. Try another word.", "q")
    if not sheet.sample.hides_suggestion:
        senses.append(item.sense)
    if sheet.sample.closed_at:
        senses += given
    senses += lexicon.senses([entry]).get(entry, ())
    senses += senses_named(workspace, item.text[:MAX_QUERY_LENGTH], lexicon.selector) + given
    choices = list({sense.id: sense for sense in senses}.values())
    synsets = lexicon.synsets({sense.synset for sense in choices if sense.version == lexicon.version})
    return Question(
        item,
        page.document,
        page.version,
        _pieces(cut_sentence(page.passage, item.start), item, _NEAR),
        _pieces(page.passage, item, _FAR),
        [(sense, synsets.get(sense.synset)) for sense in choices],
    )


def annotator_at_work(sample: Sample, account: Account | None) -> Annotator:
    annotator = sample.annotator(account)
    if annotator is None:
        raise ConflictError(f"{sample.name} was not given to you. Only its annotators can answer it.")
    if sample.closed_at:
        raise ConflictError(f"{sample.name} is closed, so its answers can no longer change.")
    return annotator


def save_answer(
    workspace: Workspace,
    sample_id: int,
    number: int,
    account: Account | None,
    sense_keys: Sequence[str],
    *,
    unsure: bool = False,
    note: str | None = None,
) -> None:
    """It replaces the annotator's last, and changes no tag. With no sense, it says that none fits."""
    sheet, note = get_sheet(workspace, sample_id, account), _checked_note(note)
    annotator_at_work(sheet.sample, account)
    item, keys = sheet.item(number), set(sense_keys)
    if len(keys) > (0 if unsure else 2):
        raise InputError("An answer is one sense, two senses, none or unsure. Choose fewer.")
    lexicon = _lexicon(workspace, get_document(workspace, item.document_id))
    senses = {_sense(lexicon, key) for key in keys}
    with workspace.database.write() as connection:
        annotator = annotator_at_work(lock_sample(connection, sample_id), account)
        kept = select(sample_items.c.id).where(sample_items.c.id == item.id)
        if connection.scalar(kept.with_for_update(read=True)) is None:
            raise NotFoundError(f"{item.document} has just been deleted. Go on to the next item.")
        labels = label_ids(connection, senses)
        first, second, *_ = *(labels[key] for key in sorted(map(label_key, senses))), None, None
        place = {"annotator_id": annotator.id, "item_id": item.id}
        connection.execute(delete(sample_answers).filter_by(**place))
        said = {"label_id": first, "second_label_id": second, "unsure": unsure, "note": note}
        connection.execute(insert(sample_answers).values(**place, **said, created_at=now(connection)))


def require_unblinded(sample: Sample) -> None:
    if sample.is_blind:
        raise ConflictError(f"{sample.name} is still with its annotators. Its lead must close it first.")


def check_item(
    workspace: Workspace,
    sample_id: int,
    number: int,
    account: Account | None,
    sense_key: str | None,
    *,
    note: str | None = None,
    version: int | None = None,
) -> None:
    """Check or adjudicate an item, by an ordinary correction."""
    sheet, note = get_sheet(workspace, sample_id, account), _checked_note(note)
    require_unblinded(sheet.sample)
    _correct(workspace, [(_place(sheet.item(number), version), note)], sense_key, account)


def accept_agreed(workspace: Workspace, sample_id: int, account: Account | None) -> tuple[int, int]:
    """Make a correction of each answer that was agreed. Returns how many were made, and how many not."""
    with snapshot(workspace.database) as connection:
        sheet = read_sheet(connection, sample_id, account)
        require_unblinded(sheet.sample)
        items = sheet.acceptable
        versions = {id_: document_version(connection, id_) for id_ in {item.document_id for item in items}}
    groups = defaultdict(list)
    for item in items:
        assert item.agreed
        place = _place(item, versions[item.document_id])
        groups[min(item.agreed.ids, default=None)].append((place, item.agreed.note))
    made = 0
    for sense_id, group in groups.items():
        for batch in batched(group, MAX_PLACES):
            # Someone has just corrected a word, or the sense is gone. Such items stay unchecked.
            with suppress(ConflictError, InputError, NotFoundError):
                _correct(workspace, batch, sense_id, account)
                made += len(batch)
    return made, len(items) - made


def _correct(
    workspace: Workspace, noted: Sequence[tuple[Place, str | None]], sense_key: str | None, by: Account | None
) -> None:
    made = correct(workspace, [place for place, _ in noted], sense_key, by.name if by else None)
    pairs = zip(made, noted, strict=True)
    if rows := [{"correction_id": each.change.id, "note": note} for each, (_, note) in pairs if note]:
        with workspace.database.write() as connection:
            connection.execute(insert(correction_notes), rows)


def _place(item: Item, version: int | None) -> Place:
    return Place(item.document_id, item.start, item.end, version, item.parts)


def _lexicon(workspace: Workspace, document: Document) -> StoredLexicon:
    return get_lexicon(workspace, run_selector(document.versions or {}))


def _sense(lexicon: StoredLexicon, key: str) -> Sense:
    if sense := find_sense(lexicon, key):
        return sense
    raise InputError(f"{lexicon.title} has no sense {key!r}. Look the word up to see its senses' keys.")


def _checked_note(note: str | None) -> str | None:
    line = " ".join((note or "").split())
    if len(line) > MAX_NOTE:
        raise LimitError(f"A note may have {MAX_NOTE:,} characters. Shorten it.", "note")
    return line or None


def _pieces(passage: Passage, item: Item, reach: int) -> Pieces:
    first, last = max(passage.start, item.start - reach), min(passage.end, item.end + reach)
    edges = [first, *(offset for part in item.parts for offset in part), last]
    pieces = [(passage.slice(*span), index % 2 == 1) for index, span in enumerate(pairwise(edges))]
    return [("…" * (first > passage.start), False), *pieces, ("…" * (last < passage.end), False)]
