import pytest

from engine.corrections import correct
from engine.example import Example

SENTENCE = "お風呂は綺麗ではない。"


def corrected(translator, text, *examples):
    return correct(translator.translate(text), examples, translator.lexicon).opinions


def test_another_sense_keeps_the_negation(translator):
    (found,) = corrected(translator, SENTENCE, Example(SENTENCE, 4, 6, "綺麗", sense="beautiful"))
    assert (found.translation, found.phrase, found.polarity, found.confidence) == ("漂亮", "不漂亮", -1, 1)
    assert [candidate.sense for candidate in found.candidates][:2] == ["beautiful", "clean"]


def test_a_sense_of_the_other_polarity_brings_its_polarity(translator):
    text = "味噌汁が冷たい"
    (found,) = corrected(translator, text, Example(text, 4, 7, "冷たい", sense="chilled"))
    assert (found.phrase, found.polarity) == ("冰涼", 1)


def test_an_example_applies_wherever_its_sentence_stands(translator):
    found = corrected(translator, f"部屋は綺麗。{SENTENCE}", Example(SENTENCE, 4, 6, "綺麗", "typed", chosen="雅緻"))
    assert [o.phrase for o in found] == ["乾淨", "不雅緻"]


@pytest.mark.parametrize(("kind", "polarity", "expected"), [("polarity", 1, 1), ("not-opinion", None, 0)])
def test_polarity_is_as_the_user_says(translator, kind, polarity, expected):
    examples = Example(SENTENCE, 4, 6, "綺麗", kind, polarity=polarity), Example(SENTENCE, 4, 6, "綺麗", sense="clear")
    (found,) = corrected(translator, SENTENCE, *examples)
    assert (found.sense, found.polarity) == ("clear", expected)


def test_a_missed_word_is_added_in_its_place(translator):
    text = "枕がもにょもにょで部屋が狭い"
    found = corrected(translator, text, Example(text, 2, 8, "もにょもにょ", "missed", chosen="軟趴趴", polarity=-1))
    assert [(o.phrase, o.polarity) for o in found] == [("軟趴趴", -1), ("狹小", -1)]


def test_the_analysis_given_is_left_alone(translator):
    analysis = translator.translate(SENTENCE)
    correct(analysis, [Example(SENTENCE, 4, 6, "綺麗", sense="clear")], translator.lexicon)
    assert analysis == translator.translate(SENTENCE)
