"""Time the bilingual concordance page on a parallel corpus, in CPU time, on the usual home.

python benchmarks/concordance.py [--corpus comtrans-en-fr] [--searches 200]
"""

import argparse
import random
import time
from statistics import median, quantiles

from lexdb.services.resources.parallel import get_parallel_corpus
from lexdb.services.workspace import Workspace
from lexdb.web.app import create_app


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", default="comtrans-en-fr")
    parser.add_argument("--searches", type=int, default=200)
    arguments = parser.parse_args()
    workspace = Workspace()
    corpus, chance = get_parallel_corpus(workspace, arguments.corpus), random.Random(0)
    pairs = corpus.at(chance.sample(range(corpus.size), min(arguments.searches, corpus.size)))
    # Drawn from running text, so that the commonest words, which cost most, come up often.
    words = [chance.choice(pair.english + pair.foreign) for pair in pairs.values()]
    client, times = create_app(workspace).test_client(), []
    for word in words:
        start = time.process_time()
        reply = client.get("/translations", query_string={"corpus": corpus.name, "word": word})
        times.append(1000 * (time.process_time() - start))
        if reply.status_code != 200:
            raise SystemExit(f"The search for {word!r} gave status {reply.status_code}.")
    first, *rest = times
    print(f"First search: {first:.0f} ms. Then median {median(rest):.0f} ms, ", end="")
    print(f"95th percentile {quantiles(rest, n=20)[-1]:.0f} ms.")


if __name__ == "__main__":
    main()
