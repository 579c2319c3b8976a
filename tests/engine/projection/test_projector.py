from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.projection.corpus import number_words
from engine.projection.languages import LANGUAGES, Word
from engine.projection.opinion_words import OpinionWords
from engine.projection.projector import Pair, Projector
from engine.projection.translations import mutual_translations
from engine.projection.word_alignment import LONGEST_SENTENCE, Links, align
from tests.engine.projection.reviews import lexicon, parallel


@pytest.fixture
def project(languages):
    def project(pairs, labels, source="en", target="ru"):
        projector = Projector(pairs, OpinionWords(labels.items(), languages[source]), languages[target])
        return {row.word: row for row in projector.project(align(projector.source, projector.target))}

    return project


def side(sentences):
    return number_words([Word(letter, letter, letter) for letter in sentence] for sentence in sentences)


@pytest.mark.parametrize(("source", "target"), list(permutations(LANGUAGES, 2)))
def test_every_pair_of_languages(project, source, target):
    projected = project(parallel(source, target), lexicon(source), source, target)
    assert {word: row.label for word, row in projected.items()} == lexicon(target)


def test_a_word_seen_once_is_translated(project):
    pairs = [*parallel("en", "ru"), Pair("The garden is cozy.", "Этот сад уютный.")]
    assert list(project(pairs, {"cozy": "positive"})) == ["уютный"]


def test_a_handful_of_sentences_is_enough(project):
    pairs = [Pair("good room", "хороший номер"), Pair("bad room", "плохой номер"), Pair("good hotel", "хороший отель")]
    assert set(project(pairs, {"good": "positive", "bad": "negative"})) == {"хороший", "плохой"}


def test_both_words_must_choose_each_other():
    source, target = side(["aaabb"]), side(["xxxxy"])
    links = Links(np.arange(5), np.arange(5), np.array([1, 1, 1, 1, 0.9]))
    assert mutual_translations(source, target, links) == [(0, 0, 1.0, 0.75, 3.0)]


def test_merging_adds_words_and_settles_labels_by_their_links(project):
    pairs = [
        *parallel("en", "ru"),
        *[Pair("The room is cool.", "Этот номер прохладный.", "hotels")] * 3,
        *[Pair("The hotel is cool.", "Этот отель крутой.", "phones")] * 5,
        *[Pair("The garden is steep.", "Этот сад крутой.", "sights")] * 2,
    ]
    labels = {"cool": "positive", "steep": "negative"}
    assert set(project([pair._replace(subset="") for pair in pairs], labels)) == {"крутой"}
    merged = project(pairs, labels)
    assert set(merged) == {"крутой", "прохладный"}
    assert (merged["крутой"].label, merged["крутой"].sources, round(merged["крутой"].count)) == (
        "positive",
        ["cool"],
        5,
    )


def test_a_word_that_mostly_translates_no_opinion_is_dropped(project):
    pairs = [*parallel("en", "ru"), *[Pair("The room is cool.", "Этот номер крутой.", "hotels")] * 3]
    assert list(project(pairs, {"cool": "positive"})) == ["крутой"]
    pairs += [Pair("The garden is steep.", "Этот сад крутой.", "sights")] * 5
    assert project(pairs, {"cool": "positive"}) == {}


def test_a_corpus_with_no_words_gives_no_lexicon(project):
    assert project([Pair("...", "...")], {"cool": "positive"}) == {}


def test_counts_are_shared_between_blocks(monkeypatch):
    source, target = side(["abc", "ab", "", "ca", "bc"] * 9), side(["xyz", "xy", "x", "zx", "yz"] * 9)
    monkeypatch.setattr("engine.projection.word_alignment.BLOCK_CELLS", 10)
    assert [pair[:2] for pair in mutual_translations(source, target, align(source, target))] == [(0, 0), (1, 1), (2, 2)]


def test_a_word_that_is_negated_on_one_side_is_no_translation(project):
    pairs = [*parallel("en", "ru"), *[Pair("The room is unsafe.", "Этот номер не безопасный.")] * 5]
    assert project(pairs, {"unsafe": "negative"}) == {}


def test_an_overlong_pair_is_passed_over():
    assert len(align(side(["a" * (LONGEST_SENTENCE + 1)]), side(["x"])).weight) == 0


@given(st.lists(st.tuples(st.text("abc", max_size=6), st.text("xyz", max_size=6)), max_size=8))
def test_links_stay_within_their_pair_and_are_chances(pairs):
    source, target = side([pair[0] for pair in pairs]), side([pair[1] for pair in pairs])
    links = align(source, target)
    sentences = source.bounds.searchsorted(links.source, "right"), target.bounds.searchsorted(links.target, "right")
    assert np.array_equal(*sentences)
    assert (np.bincount(links.source, links.weight) <= 1.001).all()
    assert all(0 < pair.forward <= 1 for pair in mutual_translations(source, target, links))
