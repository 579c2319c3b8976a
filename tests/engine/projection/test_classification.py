import numpy as np
import pytest

from engine.projection.classification import Scores, classify, score
from engine.projection.opinion_words import OpinionWords
from engine.projection.perceptron import cross_validate


def test_a_tie_is_negative_except_in_micro_precision():
    scores = score(np.array([2.0, 1, 0, -1, 0]), np.array([True, True, True, True, False]))
    assert scores == Scores(pytest.approx(2 / 3), 0.6, 0.75, pytest.approx((2 / 3 + 1 / 2) / 2), ties=2)


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("good good good, bad, dirty", {"frequency_voting", "voting_with_negation"}),
        ("not bad", {"voting_with_negation"}),
        ("good", {"binary_voting", "frequency_voting", "voting_with_negation"}),
    ],
)
def test_ways_of_voting(languages, text, right):
    lexicon = OpinionWords([("good", "positive"), ("bad", "negative"), ("dirty", "negative")], languages["en"])
    methods = classify([(text, "positive")], lexicon)
    assert {method for method, scores in methods.items() if "voting" in method and scores.accuracy} == right


@pytest.mark.parametrize("delta_tfidf", [False, True])
def test_the_perceptron_learns_from_other_reviews_only(delta_tfidf):
    positive = np.arange(60) % 3 > 0
    telling = [["room", "good" if label else "bad", str(at)] for at, label in enumerate(positive)]
    margins = cross_validate(telling, positive, delta_tfidf)
    assert np.array_equal(margins > 0, positive)
    assert np.array_equal(margins, cross_validate(telling, positive, delta_tfidf))
    unique = [[str(at)] for at in range(60)]
    assert score(cross_validate(unique, positive, delta_tfidf), positive).macro_recall == pytest.approx(0.5)
