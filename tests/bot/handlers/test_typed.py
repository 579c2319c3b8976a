import pytest

from bot import texts
from tests.bot.samples import BATH, NO_OPINION, VIEW, approve_next, type_translation

WISH = "もう少し部屋を綺麗にしてほしい。"


async def report_missed(person, review, answer):
    await person.tap(await person.send(review), "漏掉")
    await person.tap(await person.send(answer), "負評")


@pytest.mark.parametrize(
    ("review", "typed", "stored"),
    [
        (VIEW, "灿烂", ("typed", "燦爛", False)),
        (VIEW, "台味十足✨", ("typed", "台味十足✨", False)),
        (VIEW, "很壯觀", ("typed", "壯觀", False)),
        (VIEW, "不俗", ("typed", "不俗", False)),
        (BATH, "不漂亮", ("sense", "漂亮", False)),
        (BATH, "不乾淨", ("sense", "乾淨", True)),
        (BATH, "很不衛生", ("typed", "衛生", False)),
        (BATH, "衛生", ("typed", "衛生", False)),
        (WISH, "希望再乾淨一點", ("sense", "乾淨", True)),
        (WISH, "希望整潔一點", ("typed", "整潔", False)),
    ],
)
async def test_the_bare_word_is_stored_in_traditional(bot, reader, review, typed, stored):
    await type_translation(reader, typed, review)
    assert [(row["kind"], row["chosen"], row["confirmation"]) for row in bot.rows()] == [stored]


async def test_a_typed_negative_is_shown_as_typed_and_learned_without_its_negation(reader, other, admin):
    assert "不衛生" in (await type_translation(reader, "不衛生", BATH)).text
    assert all(part in reader.received[1].text for part in ("這個詞本身", "「乾淨」", "「不乾淨」"))
    card = await admin.send("/queue")
    assert "・衛生（自行輸入）" in card.text
    assert "「綺麗」本身的意思" in card.text
    await admin.tap(card, "核准：衛生")
    await admin.send("/learn")
    reply = await other.send("お風呂が綺麗。")
    await other.tap(reply, "綺麗")
    assert "衛生" in reply.labels
    assert "不衛生" not in reply.text


@pytest.mark.parametrize("typed", ["骯髒", "很髒"])
async def test_the_opposite_of_a_negated_word_is_asked_again(bot, reader, typed):
    assert "意思相反" in (await type_translation(reader, typed, BATH)).text
    assert bot.rows() == []
    assert "不整潔" in (await reader.send("整潔")).text


async def test_a_translation_may_be_in_letters(bot, reader):
    await type_translation(reader, "OK")
    assert [row["chosen"] for row in bot.rows()] == ["OK"]


@pytest.mark.parametrize("typed", ["美 https://example.com", "請看example.com", "找 @someone"])
async def test_a_translation_holds_no_link(bot, reader, typed):
    refusal = texts.BAD_TRANSLATION.format(longest=40)
    assert (await type_translation(reader, typed)).text == refusal
    await reader.tap(reader.received[0], "返回", "漏掉")
    assert (await reader.send(f"夜景 {typed}")).text == refusal
    assert bot.rows() == []


@pytest.mark.parametrize(
    ("review", "answer", "later", "shown"),
    [
        ("枕元にピアスがありました。", "ピアス 耳環", "ピアスはありませんでした。", "沒有耳環"),
        ("廊下がぎとついていました。", "ぎとついて 很油膩", "床がぎとついた。", "油膩"),
        ("廊下がぎとついた。", "ぎとついた 不清爽", "床はぎとついていない。", "不會不清爽"),
        ("庭に蛍が舞っていない。", "舞って 沒有飛舞", "今年も蛍は舞わなかった。", "沒有飛舞"),
    ],
)
async def test_a_missed_word_is_learned_for_other_forms_and_frames(reader, other, admin, review, answer, later, shown):
    await report_missed(reader, review, answer)
    await approve_next(admin)
    await admin.send("/learn")
    assert shown in (await other.send(later)).text


async def test_a_vote_that_replaces_one_of_another_kind_says_so(bot, reader):
    reply = await reader.send(VIEW)
    await reader.tap(reply, "綺麗", "改成負評", "綺麗", "自己輸入")
    reader.post("刺眼")
    notice, _ = await reader.replies()
    assert "先前的「👎 負評」已被取代" in notice.text
    assert "先前的「刺眼」已被取代" in await reader.tap(reply, "綺麗", "不是評價")
    assert [row["kind"] for row in bot.rows()] == ["not-opinion"]


async def test_the_question_stays_open_while_the_user_looks_for_the_missed_word(reader):
    reply = await reader.send(VIEW + NO_OPINION)
    await reader.tap(reply, "漏掉", "未解讀", "返回")
    assert "「三月」在這裡是什麼意思" in (await reader.send("三月")).text


async def test_the_buttons_of_one_question_do_not_answer_the_next(bot, reader):
    reply = await reader.send(NO_OPINION)
    questions = []
    for answer in ("三月 淡季", "三月 旺季"):
        await reader.tap(reply, "漏掉")
        questions.append(await reader.send(answer))
    assert await reader.tap(questions[0], "負評") == texts.STALE_BUTTON
    await reader.tap(questions[1], "好評")
    assert [(row["chosen"], row["polarity"]) for row in bot.rows()] == [("旺季", 1)]
