from dataclasses import replace

import pytest

from engine.analysis import METHODS
from engine.datafiles import DATA, read_tables
from engine.errors import InputError
from engine.evaluation.senses import calibration_error, evaluate
from engine.example import Example
from engine.learning.fit import learn


def about_kirei(text, sense=None, **fields):
    start = text.rindex("綺麗")
    return Example(text, start, start + 2, "綺麗", sense=sense, **fields)


VIEW = about_kirei("屋上から眺める夜景がとても綺麗でした", "beautiful")
TOILET = about_kirei("共用のトイレも掃除されていて綺麗でした", "clean")


def test_every_method_is_scored_beside_the_commonest_sense(translator):
    evaluation = evaluate(translator, [VIEW, TOILET, TOILET, replace(VIEW, sense="clean")])
    accuracy = evaluation.words["綺麗"].accuracy
    assert list(accuracy) == ["commonest", *METHODS]
    assert accuracy["commonest"] == accuracy["default"] == 0.75
    assert [(error.text, error.expected, error.predicted) for error in evaluation.errors] == [
        (VIEW.text, "clean", "beautiful")
    ]


def test_a_row_is_about_the_occurrence_at_its_span(translator):
    second = about_kirei(f"{VIEW.text}。{TOILET.text}", "clean")
    assert evaluate(translator, [second, replace(VIEW, text=second.text)]).errors == []


def test_a_row_without_a_sense_id_is_judged_by_its_translation(translator):
    rows = [about_kirei(VIEW.text, kind="typed", chosen=chosen) for chosen in ("漂亮", "絕美")]
    assert [(error.expected, error.predicted) for error in evaluate(translator, rows).errors] == [("絕美", "漂亮")]


def test_a_word_that_is_not_found_is_wrong(translator):
    evaluation = evaluate(translator, [Example("駅に着いた", 0, 1, "駅", sense="station")])
    assert evaluation.micro.accuracy["default"] == 0
    assert evaluation.errors[0].predicted is None
    assert evaluation.calibration_error is None


def test_rows_of_other_kinds_are_counted_and_passed_over(translator):
    other = about_kirei(TOILET.text, kind="polarity", polarity=-1)
    evaluation = evaluate(translator, [VIEW, other])
    assert (evaluation.micro.rows, evaluation.passed_over) == (1, 1)
    with pytest.raises(InputError, match="sense or typed"):
        evaluate(translator, [other])


def test_a_sentence_that_the_shipped_model_saw_is_noticed_inside_a_review(translator):
    word, sense, marked = next(read_tables(DATA / "examples", ("word", "sense", "text")))
    review = f"{VIEW.text}。{marked}"
    text = review.replace("【", "").replace("】", "")
    seen = Example(text, review.index("【"), review.index("】") - 1, word, sense=sense)
    evaluation = evaluate(translator, [seen, replace(VIEW, text=text)])
    assert (evaluation.rows_in_shipped_training, evaluation.rows_in_lessons) == (1, 0)


def test_lessons_change_only_the_default_method_and_are_noticed(translator):
    odd = replace(VIEW, sense="clear")
    before = evaluate(translator, [odd])
    after = evaluate(translator.taught(learn(translator, [odd])), [odd])
    assert after.micro.accuracy == before.micro.accuracy | {"default": 1}
    assert (before.micro.accuracy["default"], before.rows_in_lessons, after.rows_in_lessons) == (0, 0, 1)
    assert after.signature != before.signature


def test_calibration_error_does_not_let_bins_cancel():
    assert calibration_error([(0.75, True)] * 3 + [(0.75, False), (1.0, True)]) == 0
    assert calibration_error([(0.55, True), (0.95, False)]) == pytest.approx(0.7)
