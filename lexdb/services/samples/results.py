"""What a sample shows: its figures, a sentence for a paper, and its items as a table."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from lexdb.formats.exports import records
from lexdb.services.samples.accuracy import Accuracy, Share, measure
from lexdb.services.samples.agreement import Agreement, Coefficients, agreement
from lexdb.services.samples.items import Answer, Sheet
from lexdb.services.samples.strata import strata_title
from lexdb.services.search.reports import Download, download_of

DOWNLOAD_FORMATS = ("csv", "jsonl")


@dataclass(frozen=True)
class Results:
    sheet: Sheet
    accuracy: Accuracy
    agreement: Agreement | None  # None while the sample is blind, and with fewer than two annotators

    @property
    def caution(self) -> str | None:
        sample, left = self.sheet.sample, self.sheet.sample.size - self.accuracy.checked
        if not (left and self.accuracy.checked):
            return None
        unchecked = f"{left:,} of the {sample.size:,} items {'is' if left == 1 else 'are'} still unchecked."
        if self._is_disputed:
            return (
                f"{unchecked} Disputed items are the hard ones, so adjudicate them before you quote a figure."
            )
        if self.sheet.acceptable:
            return f"{unchecked} Accept the agreed answers before you quote a figure."
        return f"{unchecked} The figures hold for a random part, such as the first items with none skipped."

    @property
    def _is_disputed(self) -> bool:
        return any(not item.gold for item in self.sheet.disputed)

    @property
    def sentence(self) -> str | None:
        sample, accuracy = self.sheet.sample, self.accuracy
        if not accuracy.checked or self._is_disputed or self.sheet.acceptable:
            return None
        part = "" if accuracy.checked == sample.drawn else f"{accuracy.checked:,} tags of "
        design = ""
        if sample.strata:
            design = f", stratified by {strata_title(sample.strata)}"
            design += " in equal numbers and weighted to the whole" * sample.equal
        among = f"the {sample.population:,} " if sample.population else "the "
        methods = " and ".join(sorted({item.method for item in self.sheet.items}))
        text = (
            f"We checked {part}a random sample of {sample.drawn:,} of {among}sense tags in {sample.source} "
            f"(seed {sample.seed}{design}). The {methods} method of lexdb was right in "
            f"{_in_words(accuracy, '95% Wilson interval ')}, and at the level of supersenses in "
            f"{_in_words(accuracy.supersense)}."
        )
        fine = self.agreement.fine if self.agreement else None
        if fine and fine.kappa is not None and fine.alpha is not None:
            count = len({name for pair in fine.pairs for name in pair.annotators})
            shown = "without seeing" if sample.hide_suggestion else "and shown"
            text += (
                f" Working independently, {shown} the tagger's choice, {count} annotators reached "
                f"{fine.observed:.1%} agreement on {fine.items:,} items ({'mean ' * (count > 2)}Cohen's "
                f"κ = {fine.kappa:.2f}, Krippendorff's α = {fine.alpha:.2f})."
            )
        return text

    def as_json(self) -> dict[str, Any]:
        found = self.agreement
        return {
            **self.sheet.sample.as_json(),
            **asdict(self.accuracy),
            "kappa": found.fine.kappa if found else None,
            "agreement": _agreement_record(found) if found else None,
            "sentence": self.sentence,
            "caution": self.caution,
        }


def results_of(sheet: Sheet) -> Results:
    is_compared = len(sheet.sample.annotators) > 1 and not sheet.sample.is_blind
    return Results(sheet, measure(sheet.items), agreement(sheet.items) if is_compared else None)


def download(sheet: Sheet, format: str) -> Download:
    """JSON Lines has an object for each item, and CSV a row for each answer, or for an item with none."""
    if format == "csv":
        pieces = records.as_csv(list(_rows(sheet)), ())
    else:
        pieces = records.as_json_lines(map(sheet.record, sheet.items))
    return download_of(f"sample-{sheet.sample.id}", format, pieces)


def _rows(sheet: Sheet) -> Iterator[dict[str, Any]]:
    for item in sheet.items:
        record = {
            name: value for name, value in sheet.record(item).items() if name not in ("gold", "answers")
        }
        record |= dict(zip(("gold", "gold_author", "gold_note"), _cells(item.gold), strict=True))
        answers: list[Answer | None] = [*item.answers.values()]
        for answer in answers or [None]:
            yield record | dict(zip(("answer", "annotator", "note"), _cells(answer), strict=True))


def _cells(answer: Answer | None) -> tuple[str | None, ...]:
    if answer is None:
        return None, None, None
    said = "unsure" if answer.unsure else " ".join(answer.as_json()["sense_keys"]) or "no-sense"
    return said, answer.author, answer.note


def _in_words(share: Share, name: str = "") -> str:
    assert share.interval
    return f"{share.accuracy:.1%} ({name}{share.interval[0]:.1%} to {share.interval[1]:.1%})"


def _agreement_record(found: Agreement) -> dict[str, Any]:
    def level(each: Coefficients) -> dict[str, Any]:
        return vars(each) | {"pairs": [pair._asdict() for pair in each.pairs]}

    confusions = [
        {
            "sense_keys": [[sense.key or sense.id for sense in side] for side in (first, second)],
            "items": count,
        }
        for first, second, count in found.confusions
    ]
    return {
        "fine": level(found.fine),
        "coarse": level(found.coarse),
        "unsure": found.unsure,
        "confusions": confusions,
    }
