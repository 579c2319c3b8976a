import pytest

from bot import texts
from bot.handlers import reviews
from storage import users
from tests.bot.samples import BATH, MIXED, NARROW, NO_OPINION, VIEW, approve_next, correct, numbered
from tests.loopback.installation import ADMIN
from tests.loopback.people import NAME

CHANNEL = {"id": -1009, "type": "channel", "title": NAME}
ORIGINS = [
    {"type": "user", "date": 1, "sender_user": {"id": 987654321, "is_bot": False, "first_name": NAME}},
    {"type": "hidden_user", "date": 1, "sender_user_name": NAME},
    {"type": "chat", "date": 1, "sender_chat": CHANNEL},
    {"type": "channel", "date": 1, "chat": CHANNEL, "message_id": 5},
]
PHOTO = [{"file_id": "photo", "file_unique_id": "photo", "width": 1, "height": 1}]


async def test_complaints_come_first_with_their_japanese_and_buttons(reader):
    reply = await reader.send(MIXED)
    lines = reply.text.splitlines()
    assert [line[0] for line in lines[:4]] == ["👎", "　", "👍", "　"]
    assert lines[2:4] == ["👍 夜景：漂亮", "　夜景が綺麗"]
    assert reply.bold == ["狭い", "綺麗"]
    assert reply.labels[1:3] == ["綺麗 → 漂亮", "✅ 都正確"]


async def test_every_origin_a_paste_and_a_caption_get_the_same_analysis(bot, reader):
    replies = [await reader.send(BATH, forward_origin=origin) for origin in ORIGINS]
    replies += [await reader.send(BATH), await reader.send(caption=BATH, photo=PHOTO)]
    assert len({reply.text for reply in replies}) == 1
    assert "不乾淨" in replies[0].text
    assert NAME.encode() not in bot.stored_bytes()
    assert b"987654321" not in bot.stored_bytes()


@pytest.mark.parametrize("noise", ["<b>", "&amp;", "(^_^)", "*_[", "😀😀", "𠮷", "\x00\x1b", "\ud83d", "ｶﾞｲﾄﾞ", "\u202e"])
async def test_odd_characters_are_delivered_with_the_right_span_marked(bot, reader, noise):
    reply = await correct(reader, f"{noise}夜景が{noise}綺麗")
    assert reply.bold == ["綺麗"]
    (row,) = bot.rows()
    assert row["text"][row["start"] : row["end"]] == "綺麗"


async def test_repeats_are_joined(reader):
    reply = await reader.send(VIEW * 3)
    assert reply.text == "👍 夜景：漂亮 ×3\n　夜景が綺麗"
    assert reply.labels.count("綺麗 → 漂亮") == 1


async def test_a_full_message_of_opinions_is_paged_before_and_after_edits(reader):
    text = "".join(numbered(number, "𠮷野の夜景が<&>𠮷とても綺麗。") for number in range(200)).ljust(4096, "。")
    reply = await reader.send(text)
    words = 0
    while True:
        words += sum("綺麗" in label for label in reply.labels)
        if not any("下一頁" in label for label in reply.labels):
            break
        await reader.tap(reply, "下一頁")
    assert words == 200
    assert "已儲存" in await reader.tap(reply, "都正確", "綺麗", "清楚")
    assert "清楚" in reply.text


async def test_unread_sentences_are_counted_and_listed(reader):
    reply = await reader.send(MIXED)
    first = reply.text
    assert "另有 1 句未解讀" in first
    await reader.tap(reply, "未解讀")
    assert NO_OPINION in reply.text
    assert NARROW not in reply.text
    await reader.tap(reply, "返回")
    assert reply.text == first


async def test_a_review_with_no_opinion_is_told_so(reader):
    assert "沒有找到評價" in (await reader.send(NO_OPINION)).text


async def test_why_shows_related_words_and_scores(reader):
    reply = await reader.send(VIEW)
    await reader.tap(reply, "綺麗", "為什麼")
    assert all(part in reply.text for part in ("夜景", "距離 1", "FOA", "權重", "漂亮", "乾淨", "%"))


@pytest.mark.parametrize(
    "fields",
    [
        {"sticker": {"file_id": "sticker"}},
        {"photo": PHOTO},
        {"rich_message": {"blocks": []}},
        {"text": "https://example.com/ホテル/1"},
        {"text": "看這個 https://example.com/"},
        {"animation": {"file_id": "gif"}, "document": {"file_id": "gif", "file_name": "a.mp4"}},
    ],
)
async def test_what_has_no_text_gets_a_hint_on_copying(reader, fields):
    assert (await reader.send(**fields)).text == texts.NO_TEXT


@pytest.mark.parametrize(
    "text",
    [
        "房間很乾淨，服務親切",
        "房间干净",
        "我們住的ホテル很舒適",
        "Very good, nice staff",
        "你好",
        "早餐好吃",
        "飯店位置便利",
    ],
)
async def test_other_languages_get_a_hint_and_are_not_kept(bot, reader, text):
    assert (await reader.send(text)).text == texts.NOT_JAPANESE
    await bot.stop()
    assert text.encode() not in bot.stored_bytes()
    assert bot.sql("SELECT * FROM reviews") == []


async def test_japanese_without_kana_is_analysed(reader):
    assert "👍" in (await reader.send("清潔、快適、最高")).text


@pytest.mark.parametrize("captioned", [0, 2, None])
async def test_an_album_gets_one_reply(reader, monkeypatch, captioned):
    monkeypatch.setattr(reviews, "ALBUM_SECONDS", 0.05)
    for item in range(3):
        reader.post(photo=PHOTO, media_group_id="7", **({"caption": VIEW} if item == captioned else {}))
    (reply,) = await reader.replies()
    assert (reply.text == texts.NO_TEXT) if captioned is None else ("漂亮" in reply.text)


async def test_a_vote_stays_with_the_text_that_was_edited_away(bot, telegram, reader):
    reply = await correct(reader)
    for _ in range(2):
        telegram.push({"edited_message": reader.message(NARROW, message_id=reply.reply_to)})
    (second,) = await reader.replies()
    assert second.bold == ["狭い"]
    assert [row["text"] for row in bot.rows()] == [VIEW]
    assert await reader.tap(reply, "綺麗", "收回") == texts.WITHDRAWN.format(word="綺麗")


async def test_text_past_the_limit_is_refused(reader):
    assert (await reader.send("あ" * 100_001)).text == texts.TOO_LONG


async def test_what_one_user_stores_is_capped(reader, other, monkeypatch):
    monkeypatch.setattr(users, "MAX_REVIEWS", 1)
    await reader.send(VIEW)
    assert (await reader.send(BATH)).text == texts.STORAGE_FULL
    assert "不乾淨" in (await other.send(BATH)).text


async def test_simplified_changes_the_chinese_only(bot, reader, other):
    await reader.send("/simplified")
    reply = await reader.send(BATH + NO_OPINION)
    assert "不干净" in reply.text
    assert "お風呂は綺麗ではない" in reply.text
    assert reply.labels[:2] == ["綺麗 → 干净", "✅ 都正确"]
    await reader.tap(reply, "都正确")
    assert bot.rows()[0]["chosen"] == "乾淨"
    assert "不乾淨" in (await other.send(BATH)).text
    await reader.send("/traditional")
    assert "不乾淨" in (await reader.send(BATH)).text


@pytest.mark.parametrize("command", ["/start", "/help", "/HELP@kuchikomi_test_bot"])
async def test_help_shows_an_example(reader, command):
    reply = await reader.send(command)
    assert (await reader.send("部屋は綺麗ではない。夜景が綺麗。")).text in reply.text
    assert "/export" not in reply.text


async def test_only_admins_have_the_admins_menu(bot, telegram):
    await bot.settle()
    assert "export" in telegram.menus[ADMIN]
    assert "help" in telegram.menus["default"]
    assert "export" not in telegram.menus["default"]


async def test_every_command_in_a_menu_is_answered(bot, telegram, admin):
    await bot.settle()
    for command in telegram.menus[ADMIN] + telegram.menus["all_group_chats"]:
        assert (await admin.send(f"/{command}")).text not in (texts.UNKNOWN_COMMAND, texts.SET_ASIDE)
    assert (await admin.send("/nonsense")).text == texts.UNKNOWN_COMMAND


async def test_no_two_buttons_read_the_same(reader):
    reply = await reader.send("部屋が狭い。本当に部屋が狭いです。部屋が狭いですね。")
    assert len(set(reply.labels)) == len(reply.labels) > 4


@pytest.mark.parametrize(("review", "word"), [("隣がうるさい。", "うるさい"), ("部屋が狭かった。", "狭い")])
async def test_a_button_can_be_matched_to_the_word_in_bold(reader, review, word):
    reply = await reader.send(review)
    assert reply.labels[0].startswith(f"{word} → ")
    await reader.tap(reply, word)
    assert f"「{word}」" in reply.text
    assert (await reader.tap(reply, "不是評價")).startswith(f"已儲存：{word} → ")


async def test_why_does_not_explain_an_answer_that_the_reply_never_gave(reader, other, admin):
    reply = await other.send(VIEW)
    await correct(reader)
    await approve_next(admin)
    await admin.send("/learn")
    assert await other.tap(reply, "綺麗", "為什麼") == texts.NO_EXPLANATION


async def test_fixed_texts_take_mainland_wording(reader):
    await reader.send("/simplified")
    assert "示例" in (await reader.send("/help")).text
    assert "0 条" in (await reader.send("/new 甲")).text
    assert "复制" in (await reader.send(photo=PHOTO)).text
