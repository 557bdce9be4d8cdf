"""Each body of training text, as marked texts."""

import gzip
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

import conllu
from lxml import etree

from lexdb.lang.en.modern import modern_synsets
from lexdb.lang.en.morphology import base_forms
from lexdb.lang.en.tags import NAMES, PERSON, TAGS, TAGS_OF_CLASS
from lexdb.text.gold import running_text
from lexdb.types import Entry, Lexicon, Pos, Sense, TaggedDocument, TaggedToken
from training.marks import Mark, Marked, one_in

OWN_DATA = Path(__file__).with_name("data")

_HELD_OUT_EVERY = 23
_FEW_LABELS = 6
_BOOK_CHARACTERS = 60_000
_BRACKETS = re.compile(r"\[([^\]|]+)(?:\|([^\]]+))?\]")
_BY_UNIVERSAL = {"PUNCT": ".", "SYM": ".", "NUM": "CD", "X": "UH", "INTJ": "UH", "ADP": "IN", "SCONJ": "IN"}
_SAME_AS = {"JJS": "JJR", "RBR": "RB", "RBS": "RB", "PDT": "DT", "WP$": "WP", "VBP": "VB"}


def split_semcor(documents: Sequence[TaggedDocument]) -> dict[str, list[TaggedDocument]]:
    parts: dict[str, list[TaggedDocument]] = {"all-words": [], "verbs": [], "held-out": []}
    for document in sorted(documents, key=lambda document: document.name):
        nouns = sum(
            token.word_class == "n" and bool(token.labels) for each in document.sentences for token in each
        )
        parts["all-words" if nouns > 50 else "verbs"].append(document)
    parts["held-out"] = parts["all-words"][_HELD_OUT_EVERY // 2 :: _HELD_OUT_EVERY]
    del parts["all-words"][_HELD_OUT_EVERY // 2 :: _HELD_OUT_EVERY]
    return parts


def label_counts(document: TaggedDocument) -> Counter[str]:
    return Counter(label for sentence in document.sentences for token in sentence for label in token.labels)


def semcor(document: TaggedDocument, senses: Mapping[str, Sense], *, all_words: bool) -> Marked:
    text, _, words = running_text(document)
    marks = [
        _semcor_mark(start, end, token, senses)
        for start, end, token in words
        if token.labels or "_" in token.text
    ]
    return Marked(document.name, text, marks, joins_all=all_words, own_counts=label_counts(document))


def _semcor_mark(start: int, end: int, token: TaggedToken, senses: Mapping[str, Sense]) -> Mark:
    parts = ((start, end),)
    if token.name_class:
        # SemCor marks many a listed name this way too, so it does not show that no sense fits.
        return Mark(parts, (PERSON if token.name_class == "person" else "NNP",))
    known = [senses[label] for label in token.labels if label in senses]
    return sense_mark(parts, known) if known else Mark(parts)


def sense_mark(parts: tuple[tuple[int, int], ...], senses: Sequence[Sense]) -> Mark:
    sense = senses[0]
    tags = TAGS_OF_CLASS[sense.pos]
    if sense.instance:
        tags = (PERSON,) if sense.supersense == "noun.person" else ("NNP",)
    elif sense.pos == "n":
        tags = (*tags, "NNP")
    if ":cardinal:" in sense.id or sense.supersense == "noun.quantity":
        tags = (*tags, "CD")
    return Mark(parts, tags, tuple(each.id for each in senses), Entry(sense.lemma, sense.pos))


def treebank(path: Path) -> Iterator[Marked]:
    """The English Web Treebank's documents, with the part of speech of each word."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        documents: list[list[conllu.TokenList]] = []
        for sentence in conllu.parse_incr(file):
            if "newdoc id" in sentence.metadata:
                documents.append([])
            documents[-1].append(sentence)
    for sentences in documents:
        text, marks = "", []
        for sentence in sentences:
            text += "" if not text else "\n\n" if "newpar id" in sentence.metadata else " "
            end = len(text)
            text += sentence.metadata["text"]
            for word in sentence:
                if isinstance(word["id"], int) and (start := text.find(word["form"], end)) >= 0:
                    end = start + len(word["form"])
                    marks.append(Mark(((start, end),), _treebank_tags(word)))
        yield Marked(sentences[0].metadata["newdoc id"], text, marks)


def _treebank_tags(word: conllu.Token) -> tuple[str, ...]:
    universal, tag = word["upos"], _SAME_AS.get(word["xpos"], word["xpos"])
    if universal == "PROPN":
        return NAMES
    if universal == "ADJ" and not tag.startswith("JJ"):
        return ("JJ",)
    if universal == "PRON" and tag.startswith("NN"):
        return ("PRP",)
    # WordNet has senses for the copula, which the treebank counts as an auxiliary.
    if universal == "AUX" and tag != "MD" and word["deprel"].startswith("aux"):
        return ("AUX",)
    tag = _BY_UNIVERSAL.get(universal, tag)
    return (tag,) if tag in TAGS else ()


def masc(path: Path) -> Iterator[Marked]:
    with gzip.open(path) as file:
        for document in map(json.loads, file):
            yield Marked(document["id"], document["text"])


def with_model_labels(texts: Iterable[Marked], senses: Mapping[str, Sense]) -> Iterator[Marked]:
    """MASC or the treebank, with the senses that a language model chose for some of their words."""
    marks = defaultdict(list)
    rows = [
        line.split("\t") for line in (OWN_DATA / "labels.tsv").read_text(encoding="utf-8").splitlines()[1:]
    ]
    uses = Counter(row[2] for row in rows)
    for name, spans, lemma, pos, label in rows:
        parts = tuple((int(start), int(end)) for start, end in re.findall(r"(\d+)-(\d+)", spans))
        entry = Entry(lemma, cast(Pos, pos))
        if label == "other":
            mark = Mark(parts, tuple(tag for tag in TAGS if tag not in TAGS_OF_CLASS[entry.pos]))
        elif label in ("name", "unlisted", "literal"):
            mark = Mark(parts, NAMES if label == "name" else (), (), entry)
        else:
            mark = sense_mark(parts, [senses[key] for key in label.split()])
        # Whether a word is listed must be judged for words that the encoder has no labels for.
        is_rare = uses[lemma] <= _FEW_LABELS
        marks[name].append(mark._replace(held_out=one_in(7, lemma) if is_rare else one_in(40, name + spans)))
    for text in texts:
        yield replace(text, marks=[*text.marks, *marks[text.name]])


def gloss_corpus(path: Path, senses: Mapping[str, Sense]) -> Iterator[Marked]:
    """Definitions from the Princeton WordNet Gloss Corpus, with the senses of their words."""
    with gzip.open(path) as file:
        for _, synset in etree.iterparse(file, tag="synset"):
            verb = synset.get("pos") == "v"
            text, marks = "to " * verb, []
            key = synset.findtext("keys/sk", "")
            if (defined := senses.get(key)) and "_" not in defined.lemma:
                marks.append(sense_mark(((len(text), len(text) + len(defined.lemma)),), [defined]))
                text += defined.lemma + (" is to " if verb else " means ")
            for word in synset.iterfind("gloss/def/*"):
                written = "".join("".join(word.itertext()).split("\n")[-1:]).strip()
                keys = [each.get("sk", "") for each in word.iterfind("id")] if word.tag == "wf" else []
                if written and (known := [senses[each] for each in keys if each in senses]):
                    marks.append(sense_mark(((len(text), len(text) + len(written)),), known))
                if word.tag in ("wf", "cf"):
                    text += written + word.get("sep", " ")
            yield Marked(f"gloss {synset.get('id')}", text.rstrip("; "), marks)
            synset.clear()


def definitions(lexicon: Lexicon, members: Mapping[str, Sequence[Sense]]) -> Iterator[Marked]:
    """Nouns and adjectives beside their definitions, which show the words of every field."""
    for synset in lexicon.all_synsets():
        sense = max(members[synset.id], key=lambda each: (each.count, "_" not in each.lemma))
        if synset.pos in "na" and "_" not in sense.lemma and one_in(3, synset.id):
            word = sense.form.replace("_", " ")
            link = "means" if synset.pos == "a" else "is"
            mark = sense_mark(((0, len(word)),), [sense])
            yield Marked(f"definition {synset.id}", f"{word} {link} {synset.gloss}", [mark], natural=False)


def wordnet_examples(lexicon: Lexicon, members: Mapping[str, Sequence[Sense]]) -> Iterator[Marked]:
    """Each example sentence in which one of its synset's words can be found."""
    chance = random.Random(0)
    for synset in lexicon.all_synsets():
        for number, text in enumerate(synset.examples):
            # They lack a capital and a full stop, which the encoder must not take as a sign.
            text = text[:1].upper() + text[1:] if chance.random() < 0.5 else text
            text += "." * (text[-1:].isalnum() and chance.random() < 0.5)
            if mark := _find_member(text, members[synset.id], lexicon):
                yield Marked(f"example {synset.id} {number}", text, [mark], natural=False)


def _find_member(text: str, senses: Sequence[Sense], lexicon: Lexicon) -> Mark | None:
    words = list(re.finditer(r"\w+", text))
    for sense in sorted(senses, key=lambda sense: (-len(sense.lemma), sense.id)):
        size = len(re.findall(r"[^\W_]+", sense.lemma))
        for first, last in zip(words, words[size - 1 :], strict=False):
            if sense.lemma in base_forms(text[first.start() : last.end()], sense.pos, lexicon):
                return sense_mark(((first.start(), last.end()),), [sense])
    return None


def books(folder: Path) -> Iterator[Marked]:
    """A stretch of each book of Project Gutenberg in the folder, for older English."""
    for path in sorted(folder.glob("*.txt")):
        text = path.read_text(encoding="latin-1")
        start = text.find("\n\n", len(text) // 3)
        yield Marked(path.name, text[start : start + _BOOK_CHARACTERS])


def lone_words(lexicon: Lexicon) -> Iterator[Marked]:
    """Lists of words with no context, each in the class that SemCor has most often."""
    counts: dict[str, Counter[Pos]] = defaultdict(Counter)
    for (lemma, pos), count in lexicon.entries().items():
        if count > 3 and lemma.isalpha():
            counts[lemma][pos] = count
    chance = random.Random(0)
    words = chance.sample(sorted(counts), len(counts))
    while words:
        text, marks = "", []
        for word in (words.pop() for _ in range(min(chance.choice((1, 1, 3, 8)), len(words)))):
            [(pos, _)] = counts[word].most_common(1)
            marks.append(Mark(((len(text), len(text) + len(word)),), TAGS_OF_CLASS[pos]))
            text += f"{word}\n\n"
        yield Marked(f"list {len(words)}", text, marks, natural=False)


def modern_examples(lexicon: Lexicon) -> Iterator[Marked]:
    for synset in modern_synsets():
        for number, example in enumerate(synset.examples):
            text, [(parts, _), *_] = _unbracketed(example)
            written = text[slice(*parts[0])]
            lemmas = [*base_forms(written, synset.pos, lexicon), written.lower()]
            lemma = next((each for each in lemmas if each in synset.words), synset.words[0])
            mark = Mark(parts, TAGS_OF_CLASS[synset.pos], (synset.key(lemma),), Entry(lemma, synset.pos))
            held_out = number == 3 and one_in(4, synset.number)
            yield Marked(
                f"modern {synset.number} {number}", text, [mark._replace(held_out=held_out)], natural=False
            )


def written_examples(path: Path, senses: Mapping[str, Sense]) -> Iterator[Marked]:
    """A sentence a line, with labels as in data/README.md."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
        text, found = _unbracketed(line)
        marks = []
        for parts, label in found:
            kind, _, pos = label.partition(".")
            if label in senses:
                mark = sense_mark(parts, [senses[label]])
            elif kind == "unlisted":
                mark = Mark(parts, next(tags for each, tags in TAGS_OF_CLASS.items() if each == pos), ())
            else:
                named = {"name": ("NNP",), "person": (PERSON,), "literal": ()}
                mark = Mark(parts, named[label], ()) if label in named else Mark(parts, (label,))
            word = text[parts[0][0] : parts[-1][1]].lower()
            marks.append(mark._replace(held_out=mark.senses is not None and one_in(12, word)))
        yield Marked(f"{path.stem} {number}", text, marks, natural=False)


def _unbracketed(line: str) -> tuple[str, list[tuple[tuple[tuple[int, int], ...], str]]]:
    """The text, and the parts and label of each marked word. `+` marks the particle of the word before."""
    text, end = "", 0
    found: list[tuple[tuple[tuple[int, int], ...], str]] = []
    for match in _BRACKETS.finditer(line):
        text += line[end : match.start()] + match[1]
        end, span = match.end(), (len(text) - len(match[1]), len(text))
        if match[2] == "+":
            found[-1] = (*found[-1][0], span), found[-1][1]
        else:
            found.append(((span,), match[2] or ""))
    return text + line[end:], found
