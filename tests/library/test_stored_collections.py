import pandas as pd
import pytest

import lexdb
from lexdb.errors import InputError, NotFoundError

pytestmark = pytest.mark.usefixtures("tiny_library")


def test_a_collection_is_added_to_searched_and_read(tmp_path):
    farm, path = lexdb.collection("farm"), tmp_path / "a.txt"
    with pytest.raises(NotFoundError):
        farm.tags()
    path.write_text("The horse ran.")
    assert farm.add(["The dog barked.", None, path], metadata={"year": 1990}, method="first-sense").done == 2
    farm.add({"b": "The dog barked at the cat."}, method="first-sense")
    farm.add(
        pd.DataFrame({"said": ["The farmer paid the driver.", None], "text": [1, 2]}), text_column="said"
    )
    assert farm.add("The dog barked.").done == 0
    assert [document.name for document in farm.documents()][1:3] == ["a.txt", "b"]
    assert [tag.text for tag in farm.tags()][:4] == ["dog", "barked", "horse", "ran"]
    assert [hit.text for hit in farm.search("animal.n.01", hyponyms=True)] == ["dog", "horse", "dog", "cat"]
    [hit] = farm.search(word="dogs", metadata={"year": 1990})
    assert (hit.left, hit.right) == ("The ", " barked.")
    table = farm.to_pandas()
    assert table.groupby("year")["lemma"].count().to_dict() == {1990: 4}
    assert table[table["metadata.text"].notna()]["text"].tolist() == ["farmer", "paid", "driver"]


def test_what_cannot_be_added_is_named(tmp_path):
    farm, path = lexdb.collection("farm"), tmp_path / "a.pdf"
    path.write_text("not a PDF")
    with pytest.raises(InputError, match="Give Path"):
        farm.add(str(path))
    with pytest.raises(InputError, match=r"a\.pdf: The file is damaged"):
        farm.add([path, "The dog barked."], method="first-sense")
    assert [tag.text for tag in farm.tags()] == ["dog", "barked"]
    with pytest.raises(TypeError, match="no condition 'wrd'"):
        farm.search(wrd="dog")
