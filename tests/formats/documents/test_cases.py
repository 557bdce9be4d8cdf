"""Files that were once misread, with the words that must and must not be tagged in each."""

import json

from lexdb.formats.documents.read import read_passages
from lexdb.formats.documents.records import Source
from lexdb.services.tagging.tagger import get_tagger


def test_each_case_gives_its_words(shared_data, workspace, lexicon, sources):
    tagger = get_tagger(workspace, "first-sense")
    cases = json.loads((shared_data / "cases/files.json").read_text())
    assert len(cases) >= 32
    faults = []
    for name, case in cases.items():
        found = sources(name, (shared_data / "cases/files" / name).read_bytes())
        assert all(isinstance(source, Source) for source in found), found
        passages = [passage for source in found for passage in read_passages(source, lexicon)]
        text = " ".join(passage.text for passage in passages)
        words = {
            passage.slice(tag.start, tag.end)
            for passage in passages
            for tag in tagger.read_passages([passage])[0].tags
        }
        faults += [(name, "not tagged", word) for word in case["tagged"] if word not in words]
        faults += [(name, "tagged", word) for word in case.get("absent", ()) if word in words]
        faults += [(name, "not in the text", part) for part in case.get("text", ()) if part not in text]
    assert faults == []
