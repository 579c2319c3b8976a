from engine.example import Example
from engine.learning.fit import learn
from engine.learning.lessons import Lessons
from engine.learning.report import report
from tests.engine.reading import opinion

ENDINGS = [
    "でした",
    "です",
    "だった",
    "だと思う",
    "で嬉しい",
    "ですね",
    "でしたよ",
    "だ",
    "で満足",
    "でよかった",
    "だな",
    "かも",
]


def taught(noun, **fields):
    start = len(noun) + 1
    return [Example(f"{noun}が綺麗{ending}", start, start + 2, "綺麗", **fields) for ending in ENDINGS]


def test_an_example_is_answered_as_taught_and_the_shipped_answer_can_be_had_back(translator):
    text = "夜景が綺麗でした"
    student = translator.taught(learn(translator, [Example(text, 3, 5, "綺麗", sense="clear")]))
    assert opinion(student, text, "綺麗").translation == "清楚"
    assert (
        opinion(student, "夜景がとても綺麗です", "綺麗").translation == "漂亮"
    )  # one example does not overturn a word
    assert student.taught(None).translate(text) == translator.translate(text)


def test_examples_carry_over_to_like_sentences_only(translator):
    student = translator.taught(learn(translator, taught("ロビー", sense="beautiful")))
    assert opinion(student, "ロビーも綺麗でしたね", "綺麗").translation == "漂亮"
    assert opinion(student, "トイレの掃除が綺麗", "綺麗").translation == "乾淨"


def test_a_word_that_is_already_answered_well_is_not_adjusted(translator):
    student = translator.taught(learn(translator, taught("夜景", sense="beautiful")))
    assert student.translate("玄関が綺麗") == translator.translate("玄関が綺麗")


def test_a_gold_row_of_several_sentences_is_learned_as_its_sentence(translator):
    lessons = learn(translator, [Example("二泊しました。夜景が綺麗。", 10, 12, "綺麗", sense="clear")])
    assert opinion(translator.taught(lessons), "夜景が綺麗。また来ます。", "綺麗").sense == "clear"


def test_a_typed_translation_becomes_a_candidate_without_taking_over(translator):
    student = translator.taught(learn(translator, [Example("字が綺麗", 2, 4, "綺麗", "typed", chosen="工整")]))
    assert opinion(student, "字が綺麗", "綺麗").translation == "工整"
    other = opinion(student, "浴室が綺麗", "綺麗")
    assert other.translation == "乾淨"
    assert "工整" in [candidate.translation for candidate in other.candidates]


def test_a_missed_word_is_found_in_other_sentences(translator):
    missed = Example("枕が四角四面だった", 2, 6, "四角四面", "missed", chosen="死板", polarity=-1)
    student = translator.taught(learn(translator, [missed]))
    found = opinion(student, "受付の説明は四角四面でした", "四角四面")
    assert (found.translation, found.polarity) == ("死板", -1)


def test_a_word_missed_under_negation_is_not_a_complaint_without_it(translator):
    missed = Example("栓抜きがなかった", 0, 3, "栓抜き", "missed", chosen="沒有開瓶器", polarity=-1)
    student = translator.taught(learn(translator, [missed]))
    assert opinion(student, "部屋に栓抜きもありません", "栓抜き").phrase == "沒有開瓶器"
    assert [o for o in student.translate("栓抜きがあります").opinions if o.polarity < 0] == []


def test_a_missed_word_that_is_invisible_matches_nothing(translator):
    missed = Example("\u200b", 0, 1, "\u200b", "missed", chosen="空", polarity=1)
    assert translator.taught(learn(translator, [missed])).translate("部屋が狭い") == translator.translate("部屋が狭い")


def test_lessons_survive_storage(translator):
    lessons = learn(translator, taught("ロビー", sense="clear"))
    stored = Lessons.from_bytes(lessons.to_bytes())
    assert stored.data_version == translator.data_version
    assert translator.taught(stored).translate("ロビーは綺麗") == translator.taught(lessons).translate("ロビーは綺麗")


def test_the_papers_methods_learn_nothing(translator):
    lessons = learn(translator, [Example("夜景が綺麗", 3, 5, "綺麗", sense="clear")])
    assert opinion(translator.taught(lessons).using("paper"), "夜景が綺麗", "綺麗").sense == "beautiful"


def test_the_report_cross_validates_words_with_enough_rows(translator):
    lone = Example("料金が高い", 3, 5, "高い", sense="expensive")
    many, few = report(translator, [], [*taught("トイレ", sense="beautiful"), lone])
    assert (many.word, many.examples, many.changed, many.accuracy_before) == ("綺麗", 12, 12, 0)
    assert many.accuracy_after > 0.5
    assert (few.word, few.examples, few.changed, few.accuracy_before, few.accuracy_after) == ("高い", 1, 0, None, None)
