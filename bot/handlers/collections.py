"""Collections: naming one, filling it, summing it up and comparing it with others."""

import re
from functools import partial

from bot import texts
from bot.buttons import Action, View, button
from bot.digests import SHEET_NAME, Layout, spreadsheet, summarised
from bot.markup import verbatim
from bot.prompts import LONGEST_ANSWER, Prompt, one_line, put_prompt
from bot.turn import Ending, Errand, Job, Refusal, Turn
from bot.views.collections import MOST_COMPARED, aspect_view, collection_list, comparison_view, picker, summary_view
from engine.analysis import ASPECTS
from storage import collections
from storage.collections import Collection


def new(turn: Turn) -> None:
    if turn.event.text.strip():
        take_name(turn, Prompt("name"))
    else:
        put_prompt(turn, Prompt("name"))
        turn.ask(texts.ASK_NAME)


def take_name(turn: Turn, prompt: Prompt) -> None:
    """A name that is in use opens that collection again."""
    name = one_line(turn.event.text)
    if name is None:
        put_prompt(turn, prompt)
        raise Refusal(texts.BAD_NAME.format(longest=LONGEST_ANSWER))
    collect(turn, (collections.named(turn.db, turn.user.id, name) or create(turn, name)).id)


def create(turn: Turn, name: str) -> Collection:
    collection = collections.create(turn.db, turn.user.id, name)
    if collection is None:
        raise Refusal(texts.TOO_MANY_COLLECTIONS)
    return collection


def collect(turn: Turn, collection_id: int) -> None:
    collection = owned(turn, collection_id)
    turn.user.collection_id = collection.id
    turn.save_user()
    turn.reply(texts.COLLECTING.format(name=verbatim(collection.name), size=collection.size))


def done(turn: Turn) -> Job:
    if turn.user.collection_id is None:
        raise Refusal(texts.NOT_COLLECTING)
    collection = owned(turn, turn.user.collection_id)

    async def close(errand: Errand) -> Ending:
        view = await summarised(errand, [collection], summary_view)

        def ending(turn: Turn) -> None:  # only now, so that a restart still finds the collection open
            turn.user.collection_id = None
            turn.save_user()
            turn.reply(view)

        return ending

    return close


def summary(turn: Turn) -> Job | None:
    """Of the collection that is named, or is open, or is the only one. Otherwise the user picks from the list."""
    mine = collections.owned_by(turn.db, turn.user.id)
    if name := turn.event.text.strip():
        wanted = collections.named(turn.db, turn.user.id, name)
        if wanted is None:
            raise Refusal(texts.NO_SUCH_NAME.format(name=verbatim(name)))
    else:
        wanted = mine[0] if len(mine) == 1 else collections.get(turn.db, turn.user.id, turn.user.collection_id)
    if wanted:
        return show_summary(turn, wanted.id)
    list_all(turn)
    return None


def list_all(turn: Turn) -> None:
    turn.show(collection_list(collections.owned_by(turn.db, turn.user.id), turn.user.collection_id))


def show_summary(turn: Turn, collection_id: int) -> Job:
    return _showing([owned(turn, collection_id)], summary_view)


def show_aspect(turn: Turn, collection_id: int, aspect: int) -> Job:
    if aspect not in range(len(ASPECTS)):
        raise Refusal(texts.STALE_BUTTON)
    return _showing([owned(turn, collection_id)], partial(aspect_view, ASPECTS[aspect]))


def send_sheet(turn: Turn, collection_id: int) -> Job:
    collection = owned(turn, collection_id)

    async def send(errand: Errand) -> Ending:
        sheet = await spreadsheet(errand, collection)
        return lambda turn: turn.send_file(sheet, SHEET_NAME, texts.SHEET_CAPTION)

    return send


def ask_delete(turn: Turn, collection_id: int) -> None:
    collection = owned(turn, collection_id)
    choices = [button("🗑 確定刪除", Action.DELETE, collection.id), button("取消", Action.COLLECTIONS)]
    turn.show(View(texts.ASK_DELETE.format(name=verbatim(collection.name), size=collection.size), [choices]))


def delete(turn: Turn, collection_id: int) -> None:
    collection = owned(turn, collection_id)
    collections.delete(turn.db, turn.user.id, collection.id)
    turn.toast(texts.DELETED.format(name=verbatim(collection.name)))
    list_all(turn)


def compare(turn: Turn) -> Job | None:
    """The collections that are named, or the only two. Otherwise the user picks."""
    mine = collections.owned_by(turn.db, turn.user.id)
    if len(mine) < 2:
        raise Refusal(texts.NEED_TWO)
    chosen = [one.id for one in mine] if len(mine) == 2 else _named_in(turn.event.text, mine)
    if len(chosen) > 1:
        return show_comparison(turn, *chosen)
    pick(turn, *chosen)
    return None


def pick(turn: Turn, *collection_ids: int) -> None:
    mine = collections.owned_by(turn.db, turn.user.id)
    turn.show(picker(mine, [one.id for one in mine if one.id in collection_ids][:MOST_COMPARED]))


def show_comparison(turn: Turn, first: int, second: int, *others: int) -> Job:
    compared = [owned(turn, collection_id) for collection_id in (first, second, *others)[:MOST_COMPARED]]
    return _showing(compared, comparison_view)


def owned(turn: Turn, collection_id: int) -> Collection:
    collection = collections.get(turn.db, turn.user.id, collection_id)
    if collection is None:
        raise Refusal(texts.NO_SUCH_COLLECTION)
    return collection


def _named_in(text: str, mine: list[Collection]) -> list[int]:
    """A name may hold spaces, so the longest one that fits is taken: Dormy Inn 札幌 before Dormy Inn."""
    ids = {one.name.casefold(): one.id for one in mine}
    names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    found = re.findall(f"(?<![^ ,，、])(?:{names})(?![^ ,，、])", " ".join(text.casefold().split()))
    return [ids[name] for name in dict.fromkeys(found)]


def _showing(wanted: list[Collection], layout: Layout) -> Job:
    async def show(errand: Errand) -> Ending:
        view = await summarised(errand, wanted, layout)
        return lambda turn: turn.show(view)

    return show
