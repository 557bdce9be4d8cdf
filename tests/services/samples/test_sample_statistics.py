import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from nltk.metrics.agreement import AnnotationTask
from scipy.stats import binomtest

from lexdb.services.samples.accuracy import wilson
from lexdb.services.samples.agreement import coefficients
from lexdb.services.samples.strata import allot

CATEGORY = st.sampled_from("abcd")


def nltk_task(units):
    return AnnotationTask([(who, n, said) for n, unit in enumerate(units) for who, said in unit.items()])


@pytest.mark.parametrize(("right", "size"), [(0, 1), (1, 1), (0, 20), (20, 20), (7, 10), (163, 200)])
def test_the_interval_is_scipys(right, size):
    expected = binomtest(right, size).proportion_ci(method="wilson")
    assert wilson(right / size, size) == pytest.approx(tuple(expected))


@settings(max_examples=40)
@given(st.integers(2, 4), st.lists(st.lists(CATEGORY, min_size=4, max_size=4), min_size=2, max_size=20))
def test_agreement_is_nltks(people, rows):
    units = [dict(zip("wxyz"[:people], row, strict=False)) for row in rows]
    found, task = coefficients(units), nltk_task(units)
    assume(all(pair.kappa is not None for pair in found.pairs))
    assert (found.observed, found.kappa, found.alpha) == pytest.approx(
        (task.avg_Ao(), task.kappa(), task.alpha())
    )


@settings(max_examples=40)
@given(st.lists(st.dictionaries(st.sampled_from("xyz"), CATEGORY, min_size=1), min_size=3, max_size=20))
def test_alpha_with_missing_answers_is_nltks(units):
    found = coefficients(units)
    assume(found.alpha is not None)
    assert found.alpha == pytest.approx(nltk_task(units).alpha())


def test_chance_corrected_figures_are_undefined_on_one_category():
    found = coefficients([{"x": "a", "y": "a"}] * 3 + [{"x": "b"}])
    assert (found.items, found.observed, found.kappa, found.alpha) == (3, 1, None, None)


@settings(max_examples=60)
@given(st.lists(st.integers(1, 50), min_size=1, max_size=12), st.booleans(), st.data())
def test_strata_share_out_the_whole_sample(sizes, equal, data):
    sizes = np.array(sizes)
    total = data.draw(st.integers(len(sizes) if equal else 1, int(sizes.sum())))
    counts = allot(sizes, total, equal, np.random.default_rng(0))
    assert counts.sum() == total
    assert (counts <= sizes).all()
    if equal:
        assert ((counts == sizes) | (counts >= counts.max() - 1)).all()
    else:
        assert (abs(counts - sizes * total / sizes.sum()) < 1).all()


def test_a_tiny_stratum_has_its_fair_chance():
    random = np.random.default_rng(0)
    drawn = sum(allot(np.array([1, 3, 96]), 10, False, random) for _ in range(2000)) / 2000
    assert drawn == pytest.approx([0.1, 0.3, 9.6], abs=0.03)
