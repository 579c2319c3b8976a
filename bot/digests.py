"""Summaries and spreadsheets of a user's stored reviews, with that user's own corrections in them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from bot.buttons import View
from bot.delivery.spool import Spool
from bot.shown import read_snapshot, sentences, with_votes
from bot.teaching import LiveTranslator
from bot.turn import Errand
from bot.views.collections import Summarised
from engine.analysis import Analysis
from engine.summary import summarise
from storage import reviews, users, votes
from storage.collections import Collection

Layout = Callable[[Summarised, bool], View]
"""Also takes whether the reader wants Simplified Chinese."""

SHEET_NAME = "opinions.xlsx"
LARGE_REVIEWS = 1500


async def summarised(errand: Errand, wanted: list[Collection], layout: Layout) -> View:
    """Laid out where it is counted, since a summary of thousands of reviews is far larger than its view."""
    work = partial(_summarise, errand.event.user_id, wanted, layout)
    return await errand.services.workshop.run(work, large=sum(one.size for one in wanted) > LARGE_REVIEWS)


async def spreadsheet(errand: Errand, collection: Collection) -> Path:
    """A file in the spool, always of the whole collection, so that it numbers the reviews as the summary does."""
    work = partial(_write_sheet, errand.event.user_id, collection, errand.services.spool)
    return await errand.services.workshop.run(work, large=collection.size > LARGE_REVIEWS)


def _summarise(user: int, wanted: list[Collection], layout: Layout, db: Connection, translator: LiveTranslator) -> View:
    summaries = [(one, summarise(_seen_by(db, translator, user, reviews.in_collection(db, one.id)))) for one in wanted]
    return layout(summaries, users.get(db, user).simplified)


def _write_sheet(user: int, collection: Collection, spool: Spool, db: Connection, translator: LiveTranslator) -> Path:
    from bot.spreadsheet import write_opinions  # 3 MB that the bot's own process may never need

    snapshots = reviews.in_collection(db, collection.id)
    with spool.draft() as path, path.open("wb") as file:
        write_opinions(file, _seen_by(db, translator, user, snapshots), users.get(db, user).simplified)
    return path


def _seen_by(db: Connection, translator: LiveTranslator, user: int, snapshots: Iterable[bytes]) -> Iterator[Analysis]:
    lexicon, own = translator.current(db).lexicon, defaultdict(list)
    for vote in votes.by_user(db, user):
        own[vote.text].append(vote)
    for analysis in map(read_snapshot, snapshots):
        yield with_votes(analysis, (vote for text in sentences(analysis) for vote in own.get(text, ())), lexicon)
