"""The examples in the pages about the bot are what the bot does."""

import json
import re
from pathlib import Path

import pytest

from tests.bot.samples import correct

DOCS = Path(__file__).parents[2] / "docs"


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize("page", ["using-the-bot.md", "using-the-bot.zh-TW.md"])
async def test_the_example_reply(reader, page):
    reply, shown = await reader.send("部屋は綺麗ではない。夜景が綺麗。三月に泊まりました。"), example(page, "text")
    assert shown.startswith(reply.text)
    assert re.findall(r"\[(.*?)\]", shown) == reply.labels


async def test_the_example_row(bot, reader):
    await correct(reader)
    (row,), shown = bot.rows(), json.loads(example("administering.md", "json"))
    assert shown == row | {name: shown[name] for name in ("user", "created_at", "data_version")}


async def test_the_readmes_exchange(reader):
    review = re.search("^> (.*)", (DOCS.parent / "README.md").read_text(encoding="utf-8"), re.MULTILINE)[1]
    reply, shown = await reader.send(review), example("../README.md", "text")
    assert shown.startswith(reply.text)
    assert re.findall(r"\[(.*?)\]", shown) == reply.labels
