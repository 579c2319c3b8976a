"""What comes between `/new` and a collection's name."""

import pytest

from bot import texts
from tests.bot.samples import VIEW


@pytest.mark.parametrize(("caption", "name"), [("/new 戊", "戊"), ("/new", "a"), ("/translate", "甲")])
async def test_a_file_under_a_command_is_read(telegram, reader, caption, name):
    await reader.send("/new 甲")
    telegram.files["file"] = VIEW.encode()
    reader.post(caption=caption, document={"file_id": "file", "file_name": "a.txt"})
    *_, summary, _ = await reader.replies()
    assert f"{name}：共 1 則" in summary.text


async def test_cancel_says_whether_there_was_anything_to_cancel(reader):
    assert (await reader.send("/cancel")).text == texts.NOTHING_TO_CANCEL
    await reader.send("/new")
    assert (await reader.send("/cancel")).text == texts.CANCELLED
    await reader.send("/new 甲")
    assert "/done" in (await reader.send("/cancel")).text


async def test_a_file_or_a_review_in_place_of_the_name_is_told_that_the_question_is_dropped(reader):
    await reader.send("/new")
    notice, _, summary, _ = await reader.upload("a.txt", VIEW.encode())
    assert notice.text == texts.NAME_DROPPED
    assert "a：共 1 則" in summary.text
    await reader.send("/new")
    reader.post(VIEW)
    notice, reply = await reader.replies()
    assert (notice.text, reply.bold) == (texts.NAME_DROPPED, ["綺麗"])


async def test_an_edited_name_is_no_review(telegram, reader):
    await reader.send("/new")
    opened = await reader.send("ホテル日行")
    telegram.push({"edited_message": reader.message("ホテル日航", message_id=opened.reply_to)})
    assert [reply.text for reply in await reader.replies()] == [texts.EDIT_IGNORED]
    assert "共 0 則" in (await reader.send("/done")).text
