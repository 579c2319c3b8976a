"""Whatever the engine says and users type, every view is within Telegram's limits and is valid markup."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import buttons
from bot.buttons import Action
from bot.markup import as_html, as_plain, marked
from bot.routes import TAPS
from bot.shown import Shown
from bot.views import collections, queue
from bot.views.review import review_page, unread_page
from bot.views.word import why_view, word_menu
from engine.analysis import ASPECTS, Explanation, RelatedWord
from engine.summary import summarise
from storage.collections import MAX_COLLECTIONS, Collection
from storage.items import Answer, Item, Occurrence
from storage.reviews import Review
from storage.votes import Tally
from tests.analyses import EARLY, FINE_VIEW, review, said
from tests.loopback import rules

LARGE_ID = 10**9
AWKWARD = st.text(st.characters() | st.sampled_from("<>&\x02\n𠮷😀"), min_size=1, max_size=4)
TEXTS = st.builds(lambda text, times: "字" + text * times, AWKWARD, st.sampled_from([1, 10, 900]))
SENTENCES = TEXTS | st.builds(
    said, TEXTS, TEXTS, st.integers(-1, 1), st.none() | TEXTS, st.sampled_from(ASPECTS), runner_up=TEXTS, word=TEXTS
)


def check(view, simplified=False):
    text, _ = rules.parse_text(as_html(view.text, simplified), "HTML")
    rows = [
        [{"text": as_plain(label, simplified), "callback_data": data} for label, data in row] for row in view.keyboard
    ]
    for _, data in rules.parse_keyboard({"inline_keyboard": list(filter(None, rows))}):
        assert buttons.parse(data)
    return text


def show(analysis):
    return Shown(Review(1, 1, b"", 0, "", id=LARGE_ID), analysis, analysis, {}, True, "😀" * 40)


def check_review(analysis, simplified):
    shown = show(analysis)
    for page in range(len(shown.pages)):
        check(review_page(shown, page, simplified), simplified)
        check(unread_page(shown, page), simplified)
    for opinion in analysis.opinions[:3]:
        related = [RelatedWord(opinion.word, [opinion.phrase] * 3, 1, 0.5, 0.5)] * 30
        check(word_menu(shown, opinion, simplified), simplified)
        check(why_view(shown, Explanation(opinion, related, {"first": 1.0})), simplified)


@given(st.lists(SENTENCES, max_size=30), st.booleans())
def test_any_analysis_renders(sentences, simplified):
    check_review(review(*sentences), simplified)


@given(st.lists(st.sampled_from(["綺麗", "狭くない", "部屋が", "。", "ｷﾚｲ", "カビ"]) | AWKWARD, max_size=60))
def test_any_text_renders(translator, parts):
    check_review(translator.translate("".join(parts)), False)


@pytest.mark.parametrize("polarities", [(-1, 1), (0,)])
def test_the_widest_content_fits(polarities):
    wide = "😀" * 500
    sentences = [
        said(f"{n}{aspect}{wide}", f"{n}{wide}", polarity, f"{n}{wide}", aspect, word=wide, runner_up=wide)
        for aspect in ASPECTS
        for polarity in polarities
        for n in range(6)
    ]
    check_review(review(*sentences, *[wide * 9] * 3), False)
    summary = summarise([review(*sentences)])
    owned = [Collection(LARGE_ID + n, "😀" * 40, 50_000) for n in range(MAX_COLLECTIONS)]
    check(collections.summary_view([(owned[0], summary)], False))
    check(collections.aspect_view("room", [(owned[0], summary)], False))
    check(collections.comparison_view([(one, summary) for one in owned[:5]], False))
    check(collections.collection_list(owned, None))
    check(collections.picker(owned, [one.id for one in owned[:5]]))


def test_the_widest_queue_item_fits():
    wide = "😀" * 4000
    answers = [Answer("missed", None, f"{n}{wide}", 1) for n in range(50)]
    candidates = tuple((str(n), wide) for n in range(50))
    item = Item(LARGE_ID, "meaning", 1, Occurrence(wide, 9, 3000, wide, wide, 1, 0.5, candidates))
    check(queue.item_card(item, [Tally(answer, 10**6, False) for answer in answers], None, 10**6))
    check(queue.voter_list(item, [(2**52, answer) for answer in answers], lambda user: "u" * 17))


def test_the_runner_up_shows_when_the_model_is_unsure():
    unsure = said("部屋が綺麗。", "乾淨", 1, "房間", runner_up="漂亮")
    assert "也可能指「漂亮」" in check(review_page(show(review(unsure)), 0, False))


def test_words_that_judge_nothing_come_last_and_have_buttons():
    view = review_page(show(review(EARLY, FINE_VIEW)), 0, False)
    assert check(view).splitlines()[2] == "➖ 不帶褒貶：早い（早）"
    assert as_plain(view.keyboard[0][1].label, False) == "早い → 早"


@given(st.integers(0, 200), st.integers(1, 30), st.integers(0, 200))
def test_a_quote_is_cut_around_its_word(before, word, after):
    quote = marked("前" * before + "詞" * word + "後" * after, before, before + word, 60)
    text, bold = rules.parse_text(as_html(quote, False), "HTML")
    assert bold == ["詞" * word]
    assert len(text) == min(60, before + word + after)


@given(st.sampled_from(Action), st.lists(st.integers(-(10**17), 10**17), max_size=5))
def test_callback_data_round_trips(action, numbers):
    assert buttons.parse(buttons.button("", action, *numbers).data) == (action, numbers)


@given(st.text() | st.from_regex(r"[a-z_]{1,6}(:[-0-9０-９]{0,20}){0,3}\n?", fullmatch=True))
def test_any_callback_data_is_parsed_or_refused(data):
    parsed = buttons.parse(data)
    assert parsed is None or all(abs(number) < 2**63 for number in parsed[1])


def test_every_action_has_a_handler():
    assert set(TAPS) == set(Action)
