import pytest

from bot import texts
from tests.bot.samples import BATH, VIEW, approve_next, correct, numbered, type_translation


def statuses(bot):
    return sorted((row["status"], row["chosen"]) for row in bot.rows())


async def test_one_sentence_from_several_users_is_one_item(bot, reader, other, admin):
    await correct(reader)
    await correct(other, "駅に着いた。" + VIEW)
    card = await admin.send("/queue")
    assert all(part in card.text for part in ("1 項", VIEW, "綺麗 → 漂亮", "乾淨：2 票"))
    assert card.bold == ["綺麗"]
    await admin.tap(card, "核准", "修改上一個", "核准")
    assert statuses(bot) == [("approved", "乾淨"), ("reviewed", "乾淨"), ("reviewed", "乾淨")]
    assert "沒有待審核" in card.text


async def test_disputes_come_first_then_corrections_then_confirmations(bot, reader, other, admin):
    await reader.tap(await reader.send(numbered(1)), "都正確")
    await correct(reader, numbered(2))
    await correct(reader, numbered(3))
    await other.tap(await other.send(numbered(3)), "綺麗", "漂亮")
    card = await admin.send("/queue")
    for number in (3, 2, 1):
        assert numbered(number) in card.text
        await admin.tap(card, "略過")
    assert "略過的項目還在" in card.text
    assert {status for status, _ in statuses(bot)} == {"pending"}


async def test_a_decision_can_be_changed_and_stays_one_row(bot, reader, admin):
    await correct(reader)
    await admin.tap(await admin.send("/queue"), "駁回")
    assert statuses(bot) == [("rejected", "乾淨"), ("reviewed", "乾淨")]
    await admin.tap(await admin.send("/decisions"), "綺麗", "改選：清楚")
    assert statuses(bot) == [("approved", "清楚"), ("reviewed", "乾淨")]


async def test_meaning_and_polarity_are_decided_apart(bot, reader, other, admin):
    await correct(reader)
    await other.tap(await other.send(VIEW), "綺麗", "改成負評")
    await admin.tap(await admin.send("/queue"), "核准", "核准")
    assert sorted(row["kind"] for row in bot.rows("approved")) == ["polarity", "sense"]


async def test_a_later_vote_reopens_an_item_without_changing_its_decision(bot, reader, other, admin):
    await correct(reader)
    await approve_next(admin)
    await type_translation(other, "亂寫")
    card = await admin.send("/queue")
    assert "目前的決定：已核准" in card.text
    await admin.tap(card, "維持")
    assert statuses(bot) == [("approved", "乾淨"), ("reviewed", "乾淨"), ("reviewed", "亂寫")]


async def test_an_admin_never_approves_a_vote_that_changed_unseen(bot, reader, admin):
    await type_translation(reader, "絕美")
    await bot.person(30).tap(await bot.person(30).send(VIEW), "都正確")
    card = await admin.send("/queue")
    await type_translation(reader, "亂寫")
    assert await admin.tap(card, "核准：絕美") == texts.VOTES_CHANGED
    assert bot.rows("approved") == []
    assert "亂寫" in card.text


async def test_admins_are_checked_on_every_button(bot, reader, admin):
    await correct(reader)
    card = await admin.send("/queue")
    assert await bot.person(admin.id, -7).tap(card, "核准") == texts.ADMINS_ONLY
    await bot.restart(ADMIN_IDS="2")
    assert await admin.tap(card, "核准") == texts.ADMINS_ONLY
    assert bot.rows("approved") == []


async def test_blocking_sets_votes_aside_until_it_is_lifted(bot, reader, admin):
    reply = await correct(reader)
    card = await admin.send("/queue")
    await admin.tap(card, "封鎖投票者", "乾淨")
    assert "沒有待審核" in card.text
    assert "投票：0 票" in (await admin.send("/stats")).text
    assert [row["blocked"] for row in bot.rows()] == [True]
    assert (await reader.send(BATH)).text == await reader.tap(reply, "都正確") == texts.BLOCKED
    await admin.tap(await admin.send("/unblock"), "解除封鎖")
    assert "乾淨：1 票" in (await admin.send("/queue")).text


async def test_a_user_is_blocked_by_id_or_pseudonym_and_forgetting_does_not_lift_it(bot, reader, admin):
    await correct(reader)
    await admin.send(f"/block {bot.rows()[0]['user']}")
    await reader.tap(await reader.send("/forget"), "確定")
    assert bot.rows() == []
    assert (await reader.send(VIEW)).text == texts.BLOCKED
    assert "已解除封鎖" in (await admin.send(f"/unblock {reader.id}")).text
    assert "沒有被封鎖" in (await admin.send(f"/unblock {reader.id}")).text
    assert "漂亮" in (await reader.send(VIEW)).text
    assert (await admin.send(f"/block {admin.id}")).text == texts.CANNOT_BLOCK_ADMIN
    assert (await admin.send("/block someone")).text == texts.BLOCK_USAGE


async def test_a_list_of_allowed_ids_makes_the_bot_private(bot, reader, other, admin):
    await bot.restart(ALLOWED_IDS=str(reader.id))
    assert (await other.send(VIEW)).text == texts.NOT_ALLOWED.format(id=other.id)
    assert (await reader.send(VIEW)).text == (await admin.send(VIEW)).text
    assert bot.sql("SELECT id FROM users") == [(admin.id,), (reader.id,)]


@pytest.mark.parametrize("choice", ["核准", "駁回", "維持"])
async def test_an_answer_that_came_after_the_card_is_shown_before_it_is_closed(bot, reader, other, admin, choice):
    await correct(reader)
    card = await approve_next(admin)
    await admin.tap(card, "修改上一個")
    await type_translation(other, "絕美")
    assert await admin.tap(card, choice) == texts.VOTES_CHANGED
    assert "絕美" in card.text
    assert statuses(bot) == [("approved", "乾淨"), ("pending", "絕美"), ("reviewed", "乾淨")]


async def test_one_more_vote_for_an_answer_on_the_card_holds_nothing_up(bot, reader, other, admin):
    await correct(reader)
    card = await admin.send("/queue")
    await correct(other)
    assert "已核准" in await admin.tap(card, "核准")


async def test_an_admin_sees_another_admins_decision_before_changing_it(bot, reader, other, admin):
    await bot.restart(ADMIN_IDS=f"{admin.id},{other.id}")
    await correct(reader)
    card = await other.send("/queue")
    await approve_next(admin)
    assert await other.tap(card, "駁回") == texts.VOTES_CHANGED
    assert "目前的決定：已核准" in card.text
    assert "已駁回" in await other.tap(card, "駁回")
