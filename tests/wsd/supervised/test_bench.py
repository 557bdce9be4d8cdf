import io
import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from lexdb.cli import evaluate as evaluate_command
from lexdb.errors import InputError
from lexdb.formats.corpora.tagged import files_at
from lexdb.services.evaluation.gold import GoldCorpus, gold_from_files
from lexdb.services.evaluation.run import Plan, evaluate
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.types import TaggedDocument, TaggedToken, no_progress
from lexdb.web.app import create_app
from lexdb.workers.work import drain

SHORE, FIRM = "bank%1:17:01::", "bank%1:14:00::"


def banks(name, labels):
    """One document a label, each with a word that no other has."""
    documents = [
        TaggedDocument(
            f"{part}.d{number}",
            [[TaggedToken("x" * (number + 2), "JJ"), TaggedToken("bank", "NN", "bank", "n", (label,))]],
        )
        for number, (part, label) in enumerate(labels)
    ]
    return GoldCorpus(name, name, documents)


def test_scores_by_test_set_with_a_seeded_interval(workspace):
    gold = banks("banks", [("easy", SHORE)] * 50 + [("hard", FIRM)] * 50)
    [report] = evaluate(workspace, gold, {"first-sense": {}}, Plan()).reports
    assert [report[name] for name in ("precision", "recall", "f1", "coverage")] == [50, 50, 50, 100]
    assert {name: each["f1"] for name, each in report["by_test_set"].items()} == {"easy": 100, "hard": 0}
    assert report["by_pos"]["noun"]["instances"] == 100
    assert report["interval"] == pytest.approx([40.2, 59.8], abs=1)  # 50 ± 1.96 standard errors
    assert (report["baseline"], report["baseline_f1"], report["gain_interval"]) == ("first-sense", 50, [0, 0])
    assert evaluate(workspace, gold, {"first-sense": {}}, Plan()).reports == [report]


def test_cross_validation_never_trains_on_what_it_tests(workspace):
    gold = banks("banks", [("all", f"label{number}") for number in range(10)])
    [report] = evaluate(workspace, gold, {"knn": {"k": 1}}, Plan()).reports
    assert (report["answered"], report["f1"]) == (10, 0)
    assert "10-fold" in report["setting"]


def test_a_corpus_named_semcor_is_split_by_document_unasked(workspace):
    gold = banks("semcor", [("all", FIRM)] * 20)
    [report] = evaluate(workspace, gold, {"most-frequent": {}}, Plan()).reports
    assert (report["instances"], report["f1"], report["baseline_f1"]) == (4, 100, 0)
    assert "has seen the held-out documents" in report["notes"][0]


@pytest.mark.parametrize(
    ("choices", "plan", "message"),
    [
        ({"first-sense": {}}, {}, "its own labels.*naive-bayes"),
        ({"svm": {}}, {"raw": True}, "not from plain text"),
        ({"svm": {}}, {"folds": 17}, "too few documents"),
        ({"svm": {}}, {"folds": 1}, "from 2 to 20"),
        ({"svm": {"corpus": "semcor"}}, {"folds": 2}, "Leave out their corpus option"),
        ({"knn": {"corpus": "semcor"}}, {}, "semcor has none of the labels"),
    ],
)
def test_an_evaluation_that_would_mislead_is_refused(workspace, gold, choices, plan, message):
    with pytest.raises(InputError, match=message):
        evaluate(workspace, gold, choices, Plan(**plan))


def test_the_senseval_word_interest_is_learnt(workspace):
    files = files_at(nltk_folder(workspace.settings, "senseval") / "interest.pos")
    gold = gold_from_files(workspace, files, no_progress)
    assert len(gold.texts) == 2368
    part = replace(gold, texts=gold.texts[::3])
    for report in evaluate(workspace, part, {"naive-bayes": {}, "knn": {}, "svm": {}}, Plan(folds=3)).reports:
        assert report["gain_interval"][0] > 20


def test_the_command_prints_a_table_or_json_and_writes_answers(workspace, sample, tmp_path, monkeypatch):
    monkeypatch.setattr(evaluate_command, "ready_workspace", lambda: workspace)
    (tmp_path / "lines.xml").write_bytes(sample)

    def run(*options):
        arguments = [str(tmp_path / "lines.xml"), "-m", "svm", "--folds", "2", *options]
        return CliRunner().invoke(evaluate_command.command, arguments, catch_exceptions=False).stdout

    assert "line.n 16 100.0 100.0 100.0" in " ".join(run().split())
    assert json.loads(run("--json", "--predictions", str(tmp_path / "out.key")))["word_average"] == 100
    assert "i15 phone" in (tmp_path / "out.key").read_text().splitlines()


def test_an_uploaded_corpus_is_evaluated_as_a_job(fresh_workspace, sample):
    client = create_app(fresh_workspace).test_client()

    def post(url, **form):
        return client.post(
            url, data={"file": (io.BytesIO(sample), "<b>.xml"), "method": ["knn", "svm"], **form}
        )

    job = post("/api/v1/evaluations", option="knn.k=3", folds=2).json["job"]
    page = post("/methods/evaluate", corpus="semcor", backoff="on", division="split").location
    assert "from 1 to 500" in post("/api/v1/evaluations", option="knn.k=0").json["message"]
    drain(fresh_workspace, "test")
    knn, svm = client.get(f"/api/v1/jobs/{job['id']}").json["result"]["reports"]
    assert (knn["options"]["k"], knn["f1"], svm["f1"], svm["baseline"]) == (3, 100, 100, "most-frequent")
    html = client.get(page).text
    assert html.count('class="interval"') == 2
    assert "<b>" not in html
    assert "Evaluate knn, svm on &lt;b&gt;<" in client.get("/methods/evaluate").text


def test_methods_are_listed_and_compared(workspace):
    client = create_app(workspace).test_client()
    assert "svm" in [each["name"] for each in client.get("/api/v1/methods").json["methods"]]
    assert "smoothing=3000" in client.get("/methods").text
    text, methods = (
        "The <i> bank pays interest on loans and bonds at 5 per cent.",
        ["first-sense", "naive-bayes"],
    )
    at = text.index("interest")
    reply = client.post("/api/v1/compare", json={"text": text, "methods": methods, "at": at + 2}).json
    assert reply["at"] == at
    assert [tag["sense_key"] for each in reply["opinions"] for tag in each["tags"] if tag["start"] == at] == [
        "interest%1:09:00::",
        "interest%1:21:00::",
    ]
    html = client.get("/methods/compare", query_string={"text": text, "method": methods, "at": at}).text
    assert reply["opinions"][1]["clues"][0]["text"].split()[0] in html
    assert "a fixed charge for borrowing money" in html
    assert "<i>" not in html
    assert client.post("/api/v1/compare", json={"text": "x" * 501}).status_code == 413
    assert "No word to compare" in client.get("/methods/compare?text=of+the&method=first-sense").text
