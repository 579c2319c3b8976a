import asyncio
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import texts
from bot.buttons import Action
from storage import users
from tests.bot.samples import BATH, NARROW, NO_OPINION, VIEW, correct, type_translation
from tests.loopback.installation import Installation
from tests.loopback.rules import Refused
from tests.loopback.server import Telegram


def said(row):
    return row["kind"], row["chosen"], row["polarity"]


async def test_a_correction_takes_two_taps_and_shows_as_saved(bot, reader):
    reply = await reader.send(NARROW + VIEW)
    await reader.tap(reply, "綺麗")
    assert {"漂亮", "乾淨"} <= set(reply.labels)
    assert await reader.tap(reply, "乾淨") == "已儲存：綺麗 → 乾淨"
    assert "夜景：乾淨 ✏️" in reply.text
    assert "已儲存" in reply.text
    (row,) = bot.rows()
    expected = {"text": VIEW, "start": 3, "end": 5, "word": "綺麗", "sense": "clean", "predicted": "漂亮"}
    assert row == row | expected | {"chosen": "乾淨", "kind": "sense", "status": "pending", "confirmation": False}
    assert row["data_version"] == bot.translator.data_version


async def test_there_is_a_way_back(bot, reader):
    reply = await reader.send(VIEW)
    before = reply.text, reply.buttons
    await reader.tap(reply, "綺麗", "返回")
    assert (reply.text, reply.buttons) == before
    assert bot.rows() == []


async def test_confirming_keeps_a_correction(bot, reader):
    reply = await correct(reader, NARROW + VIEW)
    await reader.tap(reply, "都正確", "都正確")
    assert [(row["word"], row["confirmation"]) for row in bot.rows()] == [("綺麗", False), ("狭い", True)]


async def test_two_taps_at_once_and_the_current_choice_leave_one_vote_and_the_keyboard(bot, reader):
    reply = await reader.send(VIEW)
    await reader.tap(reply, "綺麗")
    for _ in range(2):
        reader.post_tap(reply, reply.data("漂亮"))
    await bot.settle()
    await reader.tap(reply, "綺麗", "漂亮")
    assert [row["confirmation"] for row in bot.rows()] == [True]
    assert "✅ 都正確" in reply.labels


async def test_a_vote_can_be_changed_and_withdrawn(bot, reader):
    reply = await correct(reader)
    await reader.tap(reply, "綺麗", "改成負評")
    assert reply.text.startswith("👎")
    assert list(map(said, bot.rows())) == [("polarity", None, -1)]
    await reader.tap(reply, "綺麗", "不是評價")
    assert "沒有找到評價" in reply.text
    assert list(map(said, bot.rows())) == [("not-opinion", None, None)]
    await reader.tap(reply, "綺麗", "收回")
    assert reply.text == "👍 夜景：漂亮\n　夜景が綺麗"
    assert bot.rows() == bot.sql("SELECT * FROM items") == []


async def test_a_user_sees_their_own_correction_in_any_review_and_others_do_not(bot, reader, other):
    await type_translation(reader, "<美>&=呆了")
    assert list(map(said, bot.rows())) == [("typed", "<美>&=呆了", None)]
    assert "<美>&=呆了" in (await reader.send(NARROW + VIEW)).text
    theirs = await other.send(VIEW)
    await other.tap(theirs, "綺麗")
    assert "呆了" not in theirs.text + "".join(theirs.labels)


async def test_typing_an_offered_translation_picks_that_sense(bot, reader):
    await reader.send("/simplified")
    reply = await reader.send(VIEW)
    await reader.tap(reply, "綺麗", "自己输入")
    await reader.send("干净")
    assert [(row["kind"], row["sense"], row["chosen"]) for row in bot.rows()] == [("sense", "clean", "乾淨")]


async def test_a_question_survives_a_restart_and_a_bad_answer(bot, reader):
    assert "字以內" in (await type_translation(reader, "美" * 41)).text
    await bot.restart()
    await reader.send("絕美")
    assert "夜景：絕美" in reader.received[0].text


@pytest.mark.parametrize(("interruption", "answer"), [(BATH, "不乾淨"), ("/cancel", texts.CANCELLED)])
async def test_a_question_gives_way_to_the_next_review_or_command(bot, reader, interruption, answer):
    assert answer in (await type_translation(reader, interruption)).text
    assert (await reader.send("很漂亮")).text == texts.NOT_JAPANESE
    assert bot.rows() == []


@pytest.mark.parametrize("answers", [["三月", "淡季"], ["四月", "三月 淡季"]])
async def test_a_missed_word_is_reported_shown_and_withdrawn(bot, reader, answers):
    reply = await reader.send(VIEW + NO_OPINION)
    await reader.tap(reply, "漏掉")
    for answer in answers:
        question = await reader.send(answer)
    await reader.tap(question, "負評")
    (row,) = bot.rows()
    assert (row["text"], row["start"], row["end"], *said(row)) == (NO_OPINION, 0, 2, "missed", "淡季", -1)
    assert reply.text.startswith("👎")
    await reader.tap(reply, "三月", "收回")
    assert bot.rows() == []


async def test_a_word_that_was_found_is_not_missed(reader):
    await reader.tap(await reader.send(VIEW), "漏掉")
    assert (await reader.send("綺麗")).text == texts.MISSED_ALREADY_FOUND


async def test_a_vote_is_saved_when_the_answer_to_the_tap_is_refused(bot, telegram, reader):
    telegram.fail("answerCallbackQuery", Refused("Bad Request: query is too old"), times=2)
    assert "乾淨 ✏️" in (await correct(reader)).text
    assert len(bot.rows()) == 1


async def test_a_vote_on_an_inaccessible_message_is_saved_and_shown_anew(bot, reader):
    reply = await reader.send(VIEW)
    await reader.tap(reply, "綺麗")
    await reader.tap_data(reply, reply.data("乾淨"), date=0)
    assert len(bot.rows()) == 1
    assert "乾淨 ✏️" in reader.received[-1].text


async def test_votes_are_capped_but_can_still_be_changed(bot, reader, monkeypatch):
    monkeypatch.setattr(users, "MAX_VOTES", 1)
    reply = await correct(reader, NARROW + VIEW)
    assert await reader.tap(reply, "狭い", "不是評價") == texts.VOTES_FULL
    await reader.tap(reply, "返回", "綺麗", "清楚")
    assert [row["chosen"] for row in bot.rows()] == ["清楚"]


async def test_no_data_reaches_another_users_things_or_the_admins_buttons(bot, reader, other):
    await reader.send("/new 秘密飯店")
    await correct(reader)
    await reader.upload("a.csv", f"甲,乙\n{VIEW},{BATH}\n".encode())
    before = bot.rows(), bot.sql("SELECT * FROM collections, uploads"), bot.sql("SELECT * FROM blocks")
    (upload_id,) = bot.sql("SELECT id FROM uploads")[0]
    own = await other.send("/help")
    for action in set(Action) - {Action.FORGET}:
        for numbers in ("", ":1", ":1:0", ":1:3", ":1:3:1", ":1:1", ":1:10", f":{upload_id}:0", ":-1", ":" + "9" * 18):
            other.post_tap(own, action + numbers)
    for data in ("", "word:1:", "word:１:3", "word:" + "9" * 30, "\ud800", "__class__", "WORD:1:3"):
        other.post_tap(own, data)
    await bot.settle()
    assert (bot.rows(), bot.sql("SELECT * FROM collections, uploads"), bot.sql("SELECT * FROM blocks")) == before
    seen = "".join([*(message.text for message in other.received[1:]), own.text, *bot.telegram.answers.values()])
    assert "秘密" not in seen
    assert "夜景" not in seen
    assert texts.SET_ASIDE not in seen


MOVES = st.lists(st.tuples(st.sampled_from(["tap"] * 6 + ["repeat", "restart"]), st.integers(0, 3), st.integers(0, 50)))


@settings(max_examples=12)
@given(moves=MOVES.map(lambda moves: moves * 4).filter(lambda moves: len(moves) > 12))
def test_any_order_of_taps_repeats_and_restarts_leaves_one_vote_a_user_and_occurrence(translator, moves):
    with tempfile.TemporaryDirectory() as folder:
        rows = asyncio.run(play(moves, Path(folder), translator))
    places = [(row["user"], row["text"], row["start"]) for row in rows]
    assert len(set(places)) == len(places) >= 1


async def play(moves, folder, translator):
    telegram = Telegram()
    await telegram.start()
    bot = Installation(telegram, folder, translator)
    await bot.start()
    try:
        people = [bot.person(10), bot.person(20)] * 2
        replies = [await person.send(VIEW + BATH + VIEW) for person in people]
        buttons = [[] for _ in replies]
        for person, reply, known in zip(people, replies, buttons, strict=True):
            known += reply.buttons
            await person.tap(reply, "綺麗")
            known += reply.buttons
        last = people[0].post("/id")
        for move, who, which in moves:
            if move == "tap":
                last = people[who].post_tap(replies[who], buttons[who][which % len(buttons[who])][1])
            elif move == "repeat":
                telegram.push(last)
            else:
                await bot.restart()
        await people[0].tap_data(replies[0], dict(buttons[0])["✅ 都正確"])
        assert telegram.violations == []
        assert bot.sql("SELECT sum(votes) FROM users") == [(len(bot.rows()),)]
        return bot.rows()
    finally:
        await bot.stop()
        await telegram.stop()
