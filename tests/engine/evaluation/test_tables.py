import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.evaluation.tables import tabulate
from engine.example import Example


def rows_of(words):
    return [Example(f"sentence {at}", 0, 1, word, sense="any") for at, word in enumerate(words)]


def test_micro_counts_rows_and_macro_counts_words():
    tables = tabulate(rows_of("aaab"), {"system": [True, True, True, False]})
    assert {word: (scores.rows, scores.accuracy["system"]) for word, scores in tables.words.items()} == {
        "a": (3, 1),
        "b": (1, 0),
    }
    assert (tables.micro.accuracy["system"], tables.macro.accuracy["system"]) == (0.75, 0.5)


def test_the_bootstrap_doubts_a_small_gain_that_the_t_test_is_sure_of():
    old = [True] * 10 + [False] * 13 + [True] * 77
    new = [False] * 10 + [True] * 90
    (comparison,) = tabulate(rows_of("a" * 100), {"old": old, "new": new}).micro.comparisons
    assert (comparison.baseline, comparison.system, comparison.gain) == ("old", "new", pytest.approx(0.03))
    assert comparison.t_test_p < 1e-4
    assert comparison.bootstrap_p > 0.4
    assert comparison.gain_interval == pytest.approx((-0.06, 0.12), abs=0.015)


def test_a_large_gain_is_significant_but_never_tested_on_a_few_rows():
    tables = tabulate(rows_of("a" * 60 + "b"), {"old": [True] * 20 + [False] * 41, "new": [True] * 61})
    assert tables.words["a"].comparisons[0].bootstrap_p < 0.001
    assert tables.words["b"].comparisons == []


@settings(max_examples=5)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.booleans(), st.booleans()), min_size=10, max_size=40))
def test_swapping_two_systems_only_changes_the_sign(rows):
    words, one, other = zip(*rows, strict=True)
    (forth,) = tabulate(rows_of(words), {"one": one, "other": other}).macro.comparisons
    (back,) = tabulate(rows_of(words), {"other": other, "one": one}).macro.comparisons
    assert (forth.gain, forth.t_test_p, forth.bootstrap_p) == (-back.gain, back.t_test_p, back.bootstrap_p)
    assert 0 < forth.bootstrap_p <= 1
