import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.projection.languages import LANGUAGES, Russian
from engine.projection.opinion_words import OpinionWords


@pytest.mark.parametrize(
    ("code", "text", "bases"),
    [
        ("en", "The rooms were CLEAN!", "the room be clean"),
        ("ru", "Чистые номера, тёплая вода.", "чистый номер тёплый вода"),
        ("zh", "房間很乾淨。", "房間 很 乾淨"),
        ("ja", "お部屋は使いにくく、不十分で効果的", "部屋 は 使いにくい 不十分 だ 効果的"),
    ],
)
def test_words_are_normalised(languages, code, text, bases):
    assert [word.base for word in languages[code].words(text)] == bases.split()


@pytest.mark.parametrize(
    ("code", "negated", "plain"),
    [
        ("en", "it isn't very clean", "no, clean"),
        ("ru", "не очень чистый", "нет, чистый"),
        ("zh", "不太干净", "不，干净"),
        ("ja", "綺麗ではありません", "綺麗で臭くない"),
    ],
)
def test_negation_stays_in_its_clause(languages, code, negated, plain):
    opinion = 0 if code == "ja" else -1
    assert languages[code].words(negated)[opinion].negated
    assert not languages[code].words(plain)[opinion].negated


@pytest.mark.parametrize(
    ("code", "fit", "unfit"),
    [("ru", "рад", ["ад", "из-за", "не рад", "dark"]), ("en", "bad", ["ok", "2nd"]), ("zh", "髒", ["ok", "很 好"])],
)
def test_the_papers_filter(languages, code, fit, unfit):
    assert [word for word in [fit, *unfit] if languages[code].is_fit(word)] == [fit]


@pytest.mark.parametrize(
    ("code", "entries", "text", "found"),
    [
        ("en", ["love", "leading", "worst", "bad", "a+"], "A lead I loved, the worst", ["love", "worst"]),
        ("en", ["rip off", "rip"], "ripped off", ["rip off"]),
        ("ru", ["тёплый", "хорошие"], "теплая и хорошая", ["тёплый", "хорошие"]),
        ("zh", ["滿意", "不滿意", "乾淨"], "很干净但不满意", ["乾淨", "不滿意"]),
        ("ja", ["綺麗", "気になる"], "きれいだが音が気になった", ["綺麗", "気になる"]),
    ],
)
def test_entries_are_found_in_any_form(languages, code, entries, text, found):
    lexicon = OpinionWords([(entry, "positive") for entry in entries], languages[code])
    assert [entry for _, entry in lexicon.find(languages[code].words(text)) if entry] == found


def test_a_word_with_two_labels_is_left_out(languages):
    rows = [("envious", "positive"), ("Envious", "negative"), ("good", "positive"), ("good", "positive")]
    assert OpinionWords(rows, languages["en"]).labels == {"good": "positive"}


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pymorphy3", None)
    with pytest.raises(InputError, match=r"kuchikomi\[russian\]"):
        Russian()


@pytest.mark.parametrize("code", LANGUAGES)
@given(text=st.text())
def test_any_text_gives_words(languages, code, text):
    assert all(word.key for sentence in languages[code].sentences(text) for word in languages[code].words(sentence))
