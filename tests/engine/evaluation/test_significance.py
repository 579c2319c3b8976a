import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.evaluation import significance


def differences_with_t(t, count=30):
    noise = np.random.default_rng(0).normal(size=count)
    return (noise - noise.mean()) / noise.std(ddof=1) + t / math.sqrt(count)


@pytest.mark.parametrize(("t", "count", "p"), [(2.045, 30, 0.05), (-2.756, 30, 0.01), (3.659, 30, 0.001), (1, 2, 0.5)])
def test_the_t_test_agrees_with_printed_tables(t, count, p):
    assert significance.paired_t_test(differences_with_t(t, count)) == pytest.approx(p, rel=2e-3)


@given(st.floats(0.01, 200))
def test_the_t_test_agrees_with_scipy_far_into_the_tail(t):
    stats = pytest.importorskip("scipy.stats")
    assert significance.paired_t_test(differences_with_t(t)) == pytest.approx(2 * stats.t.sf(t, 29), rel=1e-6, abs=0)


def test_differences_that_do_not_vary():
    assert significance.paired_t_test(np.zeros(30)) == 1
    assert significance.paired_t_test(np.full(30, 0.25)) == 0
    assert significance.bootstrap_test(np.zeros(100), 0) == 1


def test_each_sample_has_85_percent_of_every_word():
    word = np.array([0, 1] * 20 + [1] * 80 + [2])
    samples = list(significance.paper_samples(word, np.random.default_rng(0)))
    assert len({sample.tobytes() for sample in samples}) == 30
    for sample in samples:
        assert sample.max() == 1
        assert np.bincount(word, sample).tolist() == [17, 85, 1]


def test_the_bootstrap_draws_whole_sentences():
    samples = np.array(list(significance.bootstrap_samples(np.array([0, 1, 1, 2]), np.random.default_rng(0))))
    assert (samples[:, 1] == samples[:, 2]).all()
    assert (samples[:, [0, 1, 3]].sum(axis=1) == 3).all()
    assert samples.max() == 3
