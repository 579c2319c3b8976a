import json
import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from bot.json_report import review_json, summary_json
from bot.report import explanation_report, review_heading, review_report, summary_report
from engine.analysis import Analysis, Explanation, RelatedWord
from engine.summary import summarise
from tests.analyses import COLD_SOUP, DIRTY_BATH, FINE_VIEW, TASTY, VERY_TASTY, review, said


def test_a_review():
    assert review_report(review(FINE_VIEW, "一泊した。", DIRTY_BATH, FINE_VIEW)).split("\n") == [
        "👎 浴室：不乾淨",
        "　お風呂は綺麗ではない。",
        "👍 夜景：漂亮 ×2",
        "　夜景が綺麗。",
        "另有 1 句未解讀",
    ]


def test_a_review_with_no_opinion_is_told_so():
    assert review_report(review("一泊した。")) == "沒有找到評價。\n另有 1 句未解讀"


def test_only_our_chinese_is_simplified():
    analysis = review(DIRTY_BATH)
    assert review_report(analysis, simplified=True) == "👎 浴室：不干净\n　お風呂は綺麗ではない。"
    answer = json.loads(review_json(analysis, None, simplified=True))
    [opinion] = answer["opinions"]
    assert (answer["text"], opinion["word"]) == (analysis.text, "綺麗")
    assert (opinion["phrase"], opinion["candidates"][0]["translation"]) == ("不干净", "干净")


def test_a_summary():
    summary = summarise([review(VERY_TASTY), review(TASTY, COLD_SOUP, "一泊した。")])
    assert summary_report(summary).split("\n") == [
        "共 2 則評論",
        "",
        "【餐點】👎 1 則　👍 2 則",
        "👎 味噌湯：冷掉了（1 則）",
        "　第 2 則：味噌汁が冷たい。",
        "👍 早餐：好吃（2 則）",
        "　第 2 則：朝食が美味しい。",
        "",
        "另有 1 句未解讀",
    ]
    complaint = json.loads(summary_json(summary, simplified=False))["aspects"]["meal"]["points"][0]
    assert complaint["mentions"] == [{"review": 2, "sentence": [8, 16], "text": "味噌汁が冷たい。"}]


def test_an_explanation_gives_every_figure():
    analysis = review(said("部屋が綺麗", "乾淨", 1, runner_up="漂亮"))
    related = [RelatedWord("部屋", ["房間"], 1, 0.25, 0.75)]
    report = explanation_report(analysis.text, [Explanation(analysis.opinions[0], related, {"first": 0.608})])
    rows = [line.split() for line in report.split("\n")]
    assert ["0.600", "0.608", "乾淨（說明）"] in rows
    assert ["0.400", "-", "漂亮（說明）"] in rows
    assert ["0.750", "0.250", "1", "部屋（房間）"] in rows


@given(st.text(st.sampled_from("\x00\x07\x1b[2J\r\n\x7f\x85\x9b\u2028\u202eあ"), min_size=1))
def test_control_characters_never_reach_the_terminal(text):
    analysis = review(said(text, "乾淨", 1, target=text))
    explanation = Explanation(analysis.opinions[0], [RelatedWord(text, [text], 1, 0, 0)], {})
    line = review_json(analysis, None, simplified=False).decode()
    output = [
        review_heading(1, text),
        review_report(analysis),
        summary_report(summarise([analysis])),
        explanation_report(text, [explanation]),
        line,
    ]
    assert {c for c in "".join(output) if unicodedata.category(c) in ("Cc", "Cf", "Zl")} == {"\n"}
    assert len(review_report(analysis).splitlines()) == 2
    assert len(line.splitlines()) == 1
    assert Analysis.from_json(json.loads(line)) == analysis
