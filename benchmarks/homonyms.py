"""How often a homonym outside English gets its broad meaning, in sentences that favour neither of its two.

python -m benchmarks.homonyms [METHOD...]
"""

import sys
from collections.abc import Collection
from pathlib import Path

from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace


def judge(workspace: Workspace, method: str, languages: Collection[str] = ()) -> dict[str, bool]:
    """For each sentence, whether its marked word got a sense of one of the supersenses."""
    marks = {}
    for line in Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()[1:]:
        language, supersenses, marked = line.split("\t")
        if language in (languages or [language]):
            tags = get_tagger(workspace, method, lang=language).tag(marked.replace("[", "").replace("]", ""))
            found = [str(tag.sense.supersense) for tag in tags if tag.start <= marked.index("[") < tag.end]
            marks[marked] = any(each.startswith(tuple(supersenses.split())) for each in found)
    return marks


if __name__ == "__main__":
    installation = Workspace()
    for name in sys.argv[1:] or ("neural", "pagerank", "first-sense"):
        results = judge(installation, name)
        print(f"{name}: {sum(results.values())} of {len(results)}")
