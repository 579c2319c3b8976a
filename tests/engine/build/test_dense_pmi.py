import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engine.build.dense_pmi import RANK, dense_pmi, factor

seeds = st.integers(0, 2**32)
SYNONYMS = [[0, 1], [2], [3, 4, 1]]


def random_inputs(seed):
    random = np.random.default_rng(seed)
    return random.normal(-12, 3, (5, 8)), random.normal(size=(3, 8)), random.uniform(1e-5, 0.1, 8)


def test_a_rare_opinion_wins_the_word_that_suits_it():
    #               room  slope
    tiring, steep = [0.2, 0.2], [0.0001, 0.01]
    pmi = dense_pmi(np.log([tiring, steep]), [[0], [1]], np.zeros((2, 2)), np.full(2, 0.001))
    assert pmi.argmax(axis=0).tolist() == [0, 1]


@given(seeds)
def test_being_common_in_chinese_counts_for_nothing(seed):
    fits, counted, rates = random_inputs(seed)
    commoner = fits + np.arange(5)[:, None] + np.arange(8)
    assert np.allclose(dense_pmi(commoner, SYNONYMS, counted, rates), dense_pmi(fits, SYNONYMS, counted, rates))


@given(seeds)
def test_the_order_of_senses_counts_for_nothing(seed):
    fits, counted, rates = random_inputs(seed)
    backwards = dense_pmi(fits, SYNONYMS[::-1], counted[::-1], rates)
    assert np.allclose(backwards[::-1], dense_pmi(fits, SYNONYMS, counted, rates))


def test_counts_part_two_senses_that_the_model_cannot():
    fits, _, rates = random_inputs(0)
    counted = np.zeros((2, 8))
    counted[1, 3] = 2
    first, second = dense_pmi(fits, [[0], [0]], counted, rates)
    assert np.flatnonzero(second > first).tolist() == [3]


@given(seeds)
def test_a_thin_matrix_is_factored_exactly(seed):
    _, pmi, rates = random_inputs(seed)
    senses, words = factor(pmi, rates)
    assert np.allclose(senses @ words.T, pmi)


def test_a_wide_matrix_loses_least_on_the_common_words():
    pmi = np.random.default_rng(0).normal(size=(100, 200))
    senses, words = factor(pmi, np.repeat([0.1, 0.0001], [20, 180]))
    error = np.abs(senses @ words.T - pmi)
    assert words.shape == (200, RANK)
    assert error[:, :20].mean() < error[:, 20:].mean() / 5
