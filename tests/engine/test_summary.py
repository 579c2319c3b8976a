from hypothesis import given
from hypothesis import strategies as st

from engine.analysis import ASPECTS
from engine.summary import MENTIONS_KEPT, join_repeats, summarise
from tests.analyses import COLD_SOUP, DIRTY_BATH, EARLY, FINE_VIEW, TASTY, VERY_TASTY, review, said

reviews = st.lists(st.sampled_from([COLD_SOUP, DIRTY_BATH, EARLY, FINE_VIEW, TASTY, VERY_TASTY, "泊まった。"])).map(
    lambda sentences: review(*sentences)
)


def test_complaints_come_first_and_repeats_are_joined():
    points = join_repeats(review(EARLY, TASTY, DIRTY_BATH, TASTY, FINE_VIEW, COLD_SOUP))
    assert [(point.opinion.phrase, len(point.opinions)) for point in points] == [
        ("不乾淨", 1),
        ("冷掉了", 1),
        ("好吃", 2),
        ("漂亮", 1),
        ("早", 1),
    ]


def test_the_same_phrase_about_another_thing_is_another_point():
    assert len(join_repeats(review(TASTY, said("夕食が美味しい。", "好吃", 1, "晚餐", "meal")))) == 2


def test_reviews_are_counted_and_not_opinions():
    summary = summarise(iter([review(TASTY, VERY_TASTY, COLD_SOUP), review(TASTY, "泊まった。"), review(EARLY)]))
    meal = summary.aspects["meal"]
    assert (summary.reviews, summary.sentences, summary.unread) == (3, 6, 2)
    assert (meal.praise, meal.complaints) == (2, 1)
    assert list(summary.mentioned) == ["meal"]
    assert tuple(summary.aspects) == ASPECTS


def test_degrees_count_together_under_the_commonest_wording():
    summary = summarise([review(TASTY), review(VERY_TASTY), review(VERY_TASTY)])
    [point] = summary.aspects["meal"].commonest(1, 3)
    assert (point.target, point.phrase, point.reviews) == ("早餐", "非常好吃", 3)


def test_opposite_complaints_are_not_counted_together():
    too_big = review(said("枕が大きすぎる。", "太大", -1, "枕頭", "room", translation="大"))
    not_big = review(said("枕が大きくない。", "不大", -1, "枕頭", "room", translation="大"))
    too_big.opinions[0].frame, not_big.opinions[0].frame = "too", "not"
    assert len(summarise([too_big, not_big]).aspects["room"].commonest(-1, 3)) == 2


def test_the_commonest_points_come_first():
    dinner = said("夕食が豪華。", "豐盛", 1, "晚餐", "meal")
    summary = summarise([review(dinner, TASTY), review(TASTY)])
    assert [point.phrase for point in summary.aspects["meal"].commonest(1, 1)] == ["好吃"]


@given(st.lists(reviews, max_size=12))
def test_every_point_leads_back_to_its_sentence(analyses):
    summary = summarise(analyses)
    for aspect in summary.aspects.values():
        for point in aspect.points.values():
            assert point.reviews <= max(aspect.praise, aspect.complaints) <= len(analyses)
            assert len(point.mentions) == min(point.reviews, MENTIONS_KEPT)
            for mention in point.mentions:
                assert analyses[mention.review].text[slice(*mention.sentence)] == mention.text


@given(reviews)
def test_joining_loses_no_opinion(analysis):
    joined = [opinion for point in join_repeats(analysis) for opinion in point.opinions]
    assert sorted(joined, key=lambda opinion: opinion.start) == analysis.opinions
