import pytest

from tests.engine.reading import opinion


@pytest.mark.parametrize(
    ("text", "word", "translation"),
    [
        ("料金が高い", "高い", "貴"),
        ("コスパが高い", "高い", "高"),
        ("水回りの清掃が甘いと思う", "甘い", "馬虎"),
        ("トマトがとても甘かった", "甘かっ", "甜"),
        ("スープが薄めでした", "薄め", "淡"),
        ("厳しめの評価にしました", "厳し", "嚴苛"),
        ("照明の明るさがちょうどいい", "明る", "明亮"),
    ],
)
def test_the_target_decides(translator, text, word, translation):
    assert opinion(translator, text, word).translation == translation


@pytest.mark.parametrize(
    ("text", "translation"),
    [("夏は部屋があつい", "熱"), ("湯船のお湯があつい", "燙"), ("ステーキの肉があつくて食べ応えがある", "厚")],
)
def test_an_opinion_word_in_kana_that_stands_for_several(translator, text, translation):
    assert opinion(translator, text, "あつ").translation == translation


@pytest.mark.parametrize(
    ("text", "noun", "translation"),
    [
        ("朝食のはしが汚かった", "はし", "筷子"),
        ("川を渡るはしが汚かった", "はし", "橋"),
        ("デザートのみかんが甘い", "みかん", "橘子"),
    ],
)
def test_a_related_word_in_kana_that_stands_for_several(translator, text, noun, translation):
    explained = translator.explain(text)[-1]
    assert explained.opinion.target.translation == translation
    assert next(word for word in explained.related if word.word == noun).translations[0] == translation


@pytest.mark.parametrize(
    ("text", "sense"),
    [
        ("暑い時期は駅からの距離がきついです", "tough"),
        ("駅からの坂がきついです", "steep"),
        ("大人二人で寝るにはベッドの幅がきついです", "tight"),
    ],
)
def test_a_sense_that_takes_two_context_words(translator, text, sense):
    assert opinion(translator, text, "きつい").sense == sense


@pytest.mark.parametrize(
    ("text", "translation", "target"),
    [
        ("エントランスが明るくて従業員の対応も素敵", "明亮", "エントランス"),
        ("従業員が明るくてエントランスの照明も素敵", "開朗", "従業員"),
    ],
)
def test_several_features_in_one_sentence(translator, text, translation, target):
    found = opinion(translator, text, "明るく")
    assert (found.translation, text[found.target.start : found.target.end]) == (translation, target)


@pytest.mark.parametrize(
    ("text", "translation"),
    [
        ("部屋のお風呂が狭い", "浴室"),
        ("温泉が目当てでした。お風呂が広い", "浴池"),
        ("源泉掛け流しの温泉で、お風呂が広い", "浴池"),
        ("ズンドコベロンチョが古い", "ズンドコベロンチョ"),
    ],
)
def test_a_target_is_translated_in_context_or_left_in_japanese(translator, text, translation):
    assert translator.translate(text).opinions[-1].target.translation == translation
