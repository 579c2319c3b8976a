"""Collections: naming one, filling it, summing it up and comparing it with others."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from sqlite3 import Connection

from bot import texts
from bot.buttons import Action, View, button
from bot.markup import verbatim
from bot.prompts import LONGEST_ANSWER, Prompt, one_line, put_prompt
from bot.shown import seen_by
from bot.spreadsheet import write_opinions
from bot.turn import Ending, Errand, Job, Refusal, Turn
from bot.views.collections import MOST_COMPARED, aspect_view, collection_list, comparison_view, picker, summary_view
from engine.analysis import ASPECTS, Analysis
from engine.summary import Summary, summarise
from storage import collections, reviews, users
from storage.collections import Collection

SHEET_NAME = "opinions.xlsx"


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
        summary = await summarise_collection(errand, collection)

        def ending(turn: Turn) -> None:  # only now, so that a restart still finds the collection open
            turn.user.collection_id = None
            turn.save_user()
            turn.reply(summary_view(collection, summary, turn.user.simplified))

        return ending

    return close


def summary(turn: Turn) -> Job | None:
    """Of the collection that is named, or is open, or is the only one. Otherwise the user picks from the list."""
    mine = collections.owned_by(turn.db, turn.user.id)
    if name := turn.event.text.strip():
        wanted = collections.named(turn.db, turn.user.id, name)
    else:
        wanted = mine[0] if len(mine) == 1 else collections.get(turn.db, turn.user.id, turn.user.collection_id)
    if wanted:
        return show_summary(turn, wanted.id)
    list_all(turn)
    return None


def list_all(turn: Turn) -> None:
    turn.show(collection_list(collections.owned_by(turn.db, turn.user.id), turn.user.collection_id))


def show_summary(turn: Turn, collection_id: int) -> Job:
    collection, simplified = owned(turn, collection_id), turn.user.simplified
    return _showing([collection], lambda summaries: summary_view(collection, summaries[0], simplified))


def show_aspect(turn: Turn, collection_id: int, aspect: int) -> Job:
    collection, simplified = owned(turn, collection_id), turn.user.simplified
    if aspect not in range(len(ASPECTS)):
        raise Refusal(texts.STALE_BUTTON)
    return _showing([collection], lambda summaries: aspect_view(collection, summaries[0], ASPECTS[aspect], simplified))


def send_sheet(turn: Turn, collection_id: int) -> Job:
    owned(turn, collection_id)

    async def send(errand: Errand) -> Ending:
        sheet = await write_sheet(errand, lambda db: reviews.in_collection(db, collection_id))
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
    names = re.split(r"[\s,，、]+", turn.event.text.casefold())
    chosen = [one.id for one in mine if len(mine) == 2 or one.name.casefold() in names]
    if len(chosen) > 1:
        return show_comparison(turn, *chosen)
    pick(turn, *chosen)
    return None


def pick(turn: Turn, *collection_ids: int) -> None:
    mine = collections.owned_by(turn.db, turn.user.id)
    turn.show(picker(mine, [one.id for one in mine if one.id in collection_ids][:MOST_COMPARED]))


def show_comparison(turn: Turn, first: int, second: int, *others: int) -> Job:
    compared = [owned(turn, collection_id) for collection_id in (first, second, *others)[:MOST_COMPARED]]
    return _showing(compared, lambda summaries: comparison_view(list(zip(compared, summaries, strict=True))))


def owned(turn: Turn, collection_id: int) -> Collection:
    collection = collections.get(turn.db, turn.user.id, collection_id)
    if collection is None:
        raise Refusal(texts.NO_SUCH_COLLECTION)
    return collection


async def summarise_collection(errand: Errand, collection: Collection) -> Summary:
    def read(db: Connection) -> Summary:
        return summarise(_analyses(db, errand, reviews.in_collection(db, collection.id)))

    return await errand.services.database.read(read)


async def write_sheet(errand: Errand, snapshots: Callable[[Connection], Iterable[bytes]]) -> Path:
    def write(db: Connection) -> Path:
        path = errand.services.spool.new_file()
        with path.open("wb") as file:
            write_opinions(file, _analyses(db, errand, snapshots(db)), users.get(db, errand.event.user_id).simplified)
        return path

    return await errand.services.database.read(write)


def _analyses(db: Connection, errand: Errand, snapshots: Iterable[bytes]) -> Iterable[Analysis]:
    return seen_by(db, errand.event.user_id, snapshots, errand.services.translator.shipped.lexicon)


def _showing(wanted: list[Collection], view: Callable[[list[Summary]], View]) -> Job:
    """Summing up thousands of reviews takes seconds, so it is done off the writer's thread."""

    async def show(errand: Errand) -> Ending:
        summaries = [await summarise_collection(errand, collection) for collection in wanted]
        return lambda turn: turn.show(view(summaries))

    return show
