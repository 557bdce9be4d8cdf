"""The neural taggers beside their peers, from text in to tags out: accuracy, speed, start-up and memory.

Run it as `python -m benchmarks.tagger DATA`, where DATA holds `wsd-eval/ALL` and `plain`. Linux only.
Peers run if they are installed (pywsd must be 1.3 or later), and find their data in NLTK_DATA.
"""

import argparse
import json
import multiprocessing
import resource
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

SENTENCE = "She paid the money into the bank."
Tag = Callable[[str], Any]


def lexdb_method(name: str) -> Tag:
    import lexdb

    return lambda text: list(lexdb.tag(text, method=name))


def bare_encoder(_name: str) -> Tag:
    """The public int8 export of MiniLM-L6 on full windows, with nothing before or after it."""
    import numpy as np
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import BertWordPieceTokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
    session = onnxruntime.InferenceSession(model, options)
    tokenizer = BertWordPieceTokenizer(hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", "vocab.txt"))

    def encode(text: str) -> None:
        pieces = np.array([tokenizer.encode(text).ids])
        for ids in np.split(pieces, range(128, pieces.shape[1], 128), axis=1):
            session.run(None, {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0})

    return encode


def nltk_lesk(_name: str) -> Tag:
    from nltk import pos_tag, sent_tokenize, word_tokenize
    from nltk.wsd import lesk

    classes = {"N": "n", "V": "v", "J": "a", "R": "r"}
    return lambda text: [
        lesk(words, word, classes[tag[0]])
        for words in map(word_tokenize, sent_tokenize(text))
        for word, tag in pos_tag(words)
        if tag[0] in classes
    ]


def choose_pywsd_wordnet() -> str:
    """The newest Open English Wordnet that `wn` holds. With none, pywsd downloads its own choice."""
    import wn
    from pywsd import _wordnet

    editions = [lexicon.specifier() for lexicon in wn.lexicons(lexicon="oewn:*")]
    _wordnet.LEXICON = max(editions, default=_wordnet.LEXICON)
    return _wordnet.LEXICON


def pywsd(_name: str) -> Tag:
    from nltk import sent_tokenize
    from pywsd import disambiguate

    choose_pywsd_wordnet()
    return lambda text: [disambiguate(sentence) for sentence in sent_tokenize(text)]


# How to load each, and the package that it needs.
SYSTEMS: dict[str, tuple[Callable[[str], Tag], str]] = {
    "bare MiniLM-L6": (bare_encoder, "huggingface_hub"),
    "neural": (lexdb_method, "lexdb"),
    "neural-large": (lexdb_method, "onnx"),
    "first-sense": (lexdb_method, "lexdb"),
    "NLTK Lesk": (nltk_lesk, "nltk"),
    "pywsd": (pywsd, "pywsd"),
}


def speed(tag: Tag, texts: Sequence[str], budget: float) -> tuple[float, Sequence[str]]:
    """Words a CPU-second, and the texts that were read before the CPU seconds ran out."""
    started, read = time.process_time(), []
    for text in texts:
        tag(text)
        read.append(text)
        if (seconds := time.process_time() - started) > budget:
            break
    return sum(len(text.split()) for text in read) / seconds, read


def costs(name: str, texts: Sequence[str], budget: float) -> str:
    """Runs in a new process. The second reading shows a system that keeps much for each word at its best."""
    tag = SYSTEMS[name][0](name)
    tag(SENTENCE)
    start_up = time.process_time()
    first, read = speed(tag, texts, budget)
    again, _ = speed(tag, read, budget / 4)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return (
        f"{first:,.0f} words a CPU-second, {again:,.0f} on a second reading, "
        f"{start_up:.1f} s to start, {megabytes:.0f} MB"
    )


def share(texts: Sequence[str], budget: float) -> str:
    """Runs in a new process. The two take turns on each text, so that a busy machine slows both alike."""
    from lexdb.formats.exports import jsonl

    bare, ours = bare_encoder(""), lexdb_method("neural")
    bare(SENTENCE), ours(SENTENCE)
    encoding = tagging = writing = words = 0
    for text in texts:
        started = time.process_time()
        bare(text)
        encoded = time.process_time()
        tags = ours(text)
        tagged = time.process_time()
        "".join(jsonl.write(tags)).encode()
        writing += time.process_time() - tagged
        encoding, tagging = encoding + encoded - started, tagging + tagged - encoded
        words += len(text.split())
        if tagging > budget:
            break
    return (
        f"{encoding / tagging:.2f} of the bare encoder's speed, "
        f"{encoding / (tagging + writing):.2f} with JSON output; "
        f"{words / tagging:,.0f} against {words / encoding:,.0f} words a CPU-second, on {words:,} words"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=SYSTEMS, default=list(SYSTEMS), metavar="NAME")
    parser.add_argument("--seconds", type=float, default=20, help="CPU time for each speed")
    parser.add_argument("--no-accuracy", action="store_true")
    arguments = parser.parse_args()
    names = [name for name in arguments.only if find_spec(SYSTEMS[name][1])]
    # Started before the heavy imports, so that no measured process inherits this one's peak memory.
    context = multiprocessing.get_context("forkserver")
    context.Pool(1).terminate()

    from benchmarks.measures import accuracy_figures, plain_figures, read_gold
    from lexdb.services.resources.corpora import get_tagged_corpus
    from lexdb.services.tagging.tagger import get_tagger
    from lexdb.services.workspace import Workspace
    from lexdb.text.gold import running_text

    corpus, workspace = arguments.data / "wsd-eval/ALL", Workspace()
    # The test set alone is too short: looking each word up for the first time would be a fifth of the cost.
    documents = [*read_gold(corpus), *islice(get_tagged_corpus(workspace).documents(), 100)]
    texts = [running_text(document)[0] for document in documents]
    taggers = [get_tagger(workspace, name) for name in names if name.startswith("neural")]
    for tagger in taggers:
        tagger.prepare()
    for name in names:
        with ProcessPoolExecutor(1, context) as pool:
            print(f"{name}: {pool.submit(costs, name, texts, arguments.seconds).result()}", flush=True)
    if {"bare MiniLM-L6", "neural"} <= set(names):
        with ProcessPoolExecutor(1, context) as pool:
            print(
                f"neural, taking turns: {pool.submit(share, texts, arguments.seconds).result()}", flush=True
            )
    for tagger in [] if arguments.no_accuracy else taggers:
        print(tagger.method, json.dumps(accuracy_figures(tagger, corpus), indent=2), flush=True)
        print(json.dumps(plain_figures(tagger, arguments.data / "plain"), indent=2), flush=True)


if __name__ == "__main__":
    main()
