"""Frequencies, trends and collocates, against plain counts and other libraries' formulas."""

import csv
import io
import json
from collections import Counter, defaultdict

import numpy as np
import pytest
from lxml import etree
from nltk.metrics import BigramAssocMeasures
from scipy.stats import poisson

from lexdb.errors import InputError
from lexdb.formats.exports.charts import Bar, bar_chart
from lexdb.services.search import numbers
from lexdb.services.search.collocates import get_collocates
from lexdb.services.search.concordance import all_hits
from lexdb.services.search.fields import save_field
from lexdb.services.search.frequencies import get_frequencies, get_trends
from lexdb.services.search.profile import get_profile
from lexdb.services.search.query import Query
from tests.support.search_texts import add
from tests.support.speeches import add_speeches, read_speeches
from tests.web.conftest import Site

CAR = Query(lemma="car", collection="speeches")


@pytest.fixture(scope="module")
def read(speeches):
    return read_speeches(speeches)


def count(sentences, lemma=None):
    return sum(
        word[1] == lemma if lemma else len(word[0].split()) for sentence in sentences for word in sentence
    )


@pytest.mark.parametrize(
    ("filters", "years"),
    [
        (["year=1905..1913"], [1905, 1909, 1913]),
        (["year=..1,905", "year=1977.."], [1901, 1905, 1977]),
        (["year=1909.0", "party=RED"], [1909]),
        (["year="], [""]),
        (["year=1905–1909", "year=1970s"], [1905, 1909, 1973, 1977]),
        (["date=1905-1909"], [1905, 1909]),
        (["date=1905..March 1913"], [1905, 1909, 1913]),
        (["date=1913-03-09..1917-03-09"], [1917]),
        (["date=1913", "date=Unknown"], [1901, 1913]),
        (["date=8 March 1913"], [1913]),
        (["share=0,2..0.375"], [1909, 1913]),
    ],
)
def test_parts_by_value_and_range(speeches, filters, years):
    hits = all_hits(speeches, Query(phrase="the", metadata=filters))
    assert list(dict.fromkeys(hit.metadata["Year"] for hit in hits if hit.metadata)) == list(map(str, years))


@pytest.mark.parametrize(
    "written", ["year=1950..1900", "year=19x..2000", "date=03/04/1950..1960", "year>=1950"]
)
def test_a_range_that_cannot_be_read_is_refused(speeches, written):
    with pytest.raises(InputError, match="range"):
        all_hits(speeches, Query(phrase="the", metadata=[written]))


def test_frequencies_agree_with_a_plain_count(speeches, read):
    decades = defaultdict(list)
    for metadata, sentences in read:
        decade = metadata["Year"] and f"{metadata['Year'][:3]}0..{metadata['Year'][:3]}9"
        decades[decade or None].append((count(sentences, "car"), count(sentences)))
    rows = [row.as_json() for row in get_frequencies(speeches, CAR, by="year", bin="decade").items]
    assert [row["value"] for row in rows] == [*sorted(filter(None, decades)), None]
    for row in rows:
        hits, words = np.array(decades[row["value"]]).T
        assert (row["hits"], row["words"], row["documents"]) == (hits.sum(), words.sum(), len(hits))
        assert row["per_million"] == pytest.approx(1e6 * hits.sum() / words.sum(), abs=1e-3)
        low, high = (row[end] * words.sum() / 1e6 for end in ("low", "high"))
        assert poisson.cdf(row["hits"], high) == pytest.approx(0.025, abs=1e-5)
        if row["hits"]:
            assert poisson.sf(row["hits"] - 1, low) == pytest.approx(0.025, abs=1e-5)
        if not row["hits"] or len(hits) == 1:
            assert row["dispersion"] is None
        else:
            assert row["dispersion"] == pytest.approx(
                abs(hits / hits.sum() - words / words.sum()).sum() / 2, abs=1e-4
            )
    nothing = get_frequencies(speeches, Query(phrase="zebra", collection="speeches"), by="party").items
    assert [(row.group.title.lower(), row.hits) for row in nothing] == [("blue", 0), ("green", 0), ("red", 0)]


def test_trends_agree_with_numpy(speeches, read):
    dated = [(int(metadata["Year"]), sentences) for metadata, sentences in read if metadata["Year"]]
    years, words = np.array([(year, count(sentences)) for year, sentences in dated]).T
    for lemma, falling in (("car", False), ("horse", True)):
        rates = np.array([count(sentences, lemma) for _, sentences in dated]) / words
        (slope, _), covariance = np.polyfit(years, rates, 1, w=words**0.5, cov=True)
        by_chance = np.polyfit(
            years, rates, 1, w=(words / np.average(rates, weights=words)) ** 0.5, cov="unscaled"
        )[1]
        top = get_trends(speeches, Query(collection="speeches"), falling=falling).items[0]
        assert (top.named.title, top.slope) == (lemma, pytest.approx(1e6 * slope))
        assert top.z == pytest.approx(slope / max(covariance[0, 0], by_chance[0, 0]) ** 0.5)


@pytest.mark.parametrize(
    ("side", "window", "by"), [("both", 5, "lemma"), ("left", 1, "lemma"), ("right", 6, "supersense")]
)
def test_collocates_agree_with_a_plain_count_and_nltk(speeches, read, side, window, by):
    def keys(words):
        return [
            word[1] if by == "lemma" else word[2].supersense for word in words if by == "lemma" or word[2]
        ]

    sentences = [sentence for _, its in read for sentence in its]
    uses, together = Counter(key for sentence in sentences for key in keys(sentence)), Counter()
    for sentence in sentences:
        for at in (at for at, word in enumerate(sentence) if word[1] == "car"):
            left, right = sentence[max(at - window, 0) : at], sentence[at + 1 : at + 1 + window]
            together.update(set(keys({"both": left + right, "left": left, "right": right}[side])))
    found = get_collocates(speeches, CAR, side=side, window=window, by=by)
    assert {row.named.key: (row.lines, row.uses) for row in found.items} == {
        k: (n, uses[k]) for k, n in together.items()
    }
    assert [row.log_dice for row in found.items] == sorted(
        (row.log_dice for row in found.items), reverse=True
    )
    for row in found.items:
        counts = row.lines, (count(sentences, "car"), row.uses), count(sentences)
        assert row.mi == pytest.approx(BigramAssocMeasures.pmi(*counts))
        assert row.log_dice == pytest.approx(14 + np.log2(BigramAssocMeasures.dice(*counts)))
        assert abs(row.log_likelihood) == pytest.approx(
            BigramAssocMeasures.likelihood_ratio(*counts), abs=1e-6
        )


def test_a_field_has_hyponyms_and_exceptions(speeches, read):
    lemmas = Counter(word[1] for _, sentences in read for sentence in sentences for word in sentence)
    rows = get_profile(speeches, Query(collection="speeches"), by="field").items
    expected = {"pets": ("dog", "cat"), "rides": ("car", "truck", "horse", "dog")}
    assert {row.key: dict(row.words) for row in rows} == {
        k: {w: lemmas[w] for w in its} for k, its in expected.items()
    }
    assert list(all_hits(speeches, Query(supersense="PETS"))) == list(all_hits(speeches, Query(field="pets")))
    for name, synset, message in [("noun.pet", "dog", "letters"), ("x", "bank", "3 senses.*bank.n.01")]:
        with pytest.raises(InputError, match=message):
            save_field(speeches, name, [synset])


def test_postgresql_gives_the_same_answers(speeches, tiny_postgres_workspace):
    clients = [Site(each).client for each in (speeches, add_speeches(tiny_postgres_workspace))]
    for url in [
        "search?cql=[word='a'][field='pets']&sort=left&metadata=date=1920..1960",
        "search?word=car&metadata=year=&metadata=year=1940..",
        "frequencies?word=car&by=date&bin=20&split=sense",
        "frequencies?phrase=the&by=party",
        "trends?split=roget",
        "collocates?word=car&versus=horse%251:05:00::&by=field",
        "profile?metadata=party=red&reference_metadata=party=blue&by=supersense",
        "parts?limit=9",
    ]:
        replies = [client.get(f"/api/v1/{url}&collection=speeches") for client in clients]
        assert replies[0].status_code == 200 and replies[0].json == replies[1].json, url


def test_tables_and_charts_download(tiny_site):
    add(
        tiny_site.workspace,
        "news",
        "a.csv",
        "year,desk,text\n1961,=1+1,A dog barked.\n1975,<b>,The cat ate.\n",
    )

    def get(path):
        return tiny_site.client.get(f"/api/v1/{path}").text

    rows = csv.DictReader(io.StringIO(get("frequencies/export?word=dog&by=desk&format=csv")[1:]))
    assert [(row["value"], row["hits"], row["words"]) for row in rows] == [
        ("<b>", "0", "3"),
        ("'=1+1", "1", "3"),
    ]
    assert get("collocates/export?word=zebra&format=csv").startswith("\ufefflemma,count,log_dice")
    assert get("search/export?phrase=a dog&format=csv").splitlines()[1].endswith(",1961,'=1+1")
    for path, labels in {
        "frequencies/export?word=dog&by=year&split=sense": {"year", "Hits per million words"},
        "frequencies/export?word=dog&by=desk": {"desk", "<b>"},
        "profile/export?by=supersense": {"Uses", "Supersense", "noun.animal"},
        "collocates/export?word=dog&side=left": {"Collocate", "logDice, within 5 words to the left", "a"},
        "collocates/export?word=dog&versus=cat%251:05:00::&order=count": {"Collocates of dog and cat", "the"},
    }.items():
        assert labels <= set(etree.fromstring(get(f"{path}&format=svg")).itertext())


def test_bars_start_at_zero_whatever_their_sign():
    chart = etree.fromstring(bar_chart("", "", "", [Bar("up", 4), Bar("down", -2)]))
    (up, long), (down, short) = (
        [float(bar.get(n)) for n in ("x", "width")] for bar in chart.findall("{*}rect")[1:]
    )
    assert (down + short, 2 * short) == pytest.approx((up, long), abs=0.2)


def test_numbers_are_tallied_across_pieces(monkeypatch):
    monkeypatch.setattr(numbers, "_TALLIED_AT_ONCE", 2)
    pieces = np.random.default_rng(0).integers(0, 9, (7, 4))
    assert dict(zip(*numbers.tallied(pieces), strict=True)) == Counter(pieces.ravel())


def test_metadata_is_edited_and_its_dates_are_asked_about(tiny_site):
    first, _ = add(
        tiny_site.workspace, "news", "a.csv", "when,text\n03/04/2020,A dog barked.\n05/06/2020,A dog ate.\n"
    )
    client, url = tiny_site.client, "/api/v1/frequencies?word=dog&by=when&bin=month"
    assert "day or the month first" in client.get(url).json["message"]
    assert client.get("/api/v1/search?word=dog&metadata=when=03/04/2020").json["total"] == 1
    assert "day or the month first" in client.get("/parts?collection=news").text
    [job] = client.get("/api/v1/jobs").json["jobs"]
    assert "the day or the month first" in client.get(f"/jobs/{job['id']}").text
    client.post("/parts/dates", data={"collection": "news", "field": "when", "order": "month-first"})
    assert [row["value"] for row in client.get(url).json["rows"]] == ["2020-03", "2020-05"]
    client.put("/api/v1/parts/date-order", json={"collection": "news", "field": "when", "order": "day-first"})
    client.patch(f"/api/v1/documents/{first}/metadata", json={"metadata": {"When": None, "n": 2}})
    assert [row["value"] for row in client.get(url).json["rows"]] == ["2020-06", None]
    sent = {"old_name": ["n", ""], "old_value": ["2", ""], "name": ["n", "desk"], "value": ["2", "law"]}
    client.post(f"/documents/{first}/metadata", data=sent)
    assert client.get(f"/api/v1/documents/{first}").json["metadata"] == {"n": 2, "desk": "law"}


def test_the_commands(speeches, monkeypatch):
    from click.testing import CliRunner

    from lexdb.cli import main

    monkeypatch.setenv("LEXDB_HOME", str(speeches.settings.home))

    def run(*arguments):
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    assert json.loads(run("search", "we the people").stdout)["text"] == "We the people"
    assert run("search", "car", "--documents", "-f", "csv").stdout.startswith("\ufeffid,name,collection,hits")
    assert json.loads(run("frequencies", "car", "--by", "year", "--limit", "1").stdout)["value"] == 1901
    assert run("collocates", "car", "-f", "table").stdout.split()[:3] == ["lemma", "count", "log_dice"]
    assert run("profile", "--by", "field", "-f", "svg").stdout.startswith("<svg")
    assert json.loads(run("trends", "--falling", "--limit", "1").stdout)["lemma"] == "horse"
    assert "animal.n.01" in run("fields").stdout and "Green" in run("metadata", "list").stdout
    slip = run("frequencies", "car", "--metadata", "party=red", "--metadata", "party=Bleu").stderr
    assert "No document here has party=Bleu." in slip and "party=red" not in slip
    assert "between the words too, 2" in run("search", "we the people").stderr
    for twice in (["--synset", "car.n.01", "--synset", "dog.n.01"], ["car", "--word", "dog"]):
        refused = run("search", *twice)
        assert refused.exit_code and ("more than once" in refused.stderr or "twice" in refused.stderr)
