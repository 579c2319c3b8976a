import math

import pytest

pytest.importorskip("scipy")

from engine.build.cooccurrence import SMOOTHING, counted_pmi

SENSES, WORDS = [["乾淨", "整潔"], ["漂亮"]], ["房間", "夜景", "枕頭"]


def test_pairs_are_counted_within_segments_and_a_sense_once_a_segment():
    clean, beautiful = counted_pmi(["房間乾淨又整潔，夜景漂亮。", "房間很整潔！早餐普通"], SENSES, WORDS)
    assert clean[0] == pytest.approx(math.log2((2 + SMOOTHING) / (2 * 2 / 4 + SMOOTHING)))
    assert clean[1] < 0 < beautiful[1]


def test_a_repeated_review_adds_nothing():
    reviews = ["房間乾淨", "夜景漂亮"]
    assert (counted_pmi(reviews * 50, SENSES, WORDS) == counted_pmi(reviews, SENSES, WORDS)).all()


def test_words_never_seen_are_unrelated():
    assert not counted_pmi(["早餐普通"], SENSES, WORDS).any()
