"""A file of reviews becomes a collection, a summary and a spreadsheet."""

import asyncio
import mimetypes
import zipfile
from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path, PurePath

from telegram.error import BadRequest

from bot import texts
from bot.buttons import Action, View, button
from bot.config import SettingError
from bot.digests import SHEET_NAME, spreadsheet, summarised
from bot.file_analysis import Batch, analyse_file
from bot.handlers.collections import create, owned, take_name
from bot.markup import clip, verbatim
from bot.progress import Progress
from bot.prompts import LONGEST_ANSWER, Prompt
from bot.turn import Ending, Errand, Job, Refusal, Turn
from bot.views.collections import summary_view
from engine.errors import InputError, TextTooLongError
from engine.files.errors import (
    AmbiguousColumnError,
    AmbiguousHeaderError,
    FileTooLargeError,
    MalformedLineError,
    NoReviewsError,
)
from engine.files.limits import MAX_FILE_BYTES
from engine.files.reviews import SUFFIXES
from storage import collections, inbox, reviews, uploads
from storage.collections import Collection
from storage.uploads import Upload

LARGE_BYTES = 50_000
MOST_COLUMNS = 40


def is_review_file(name: str) -> bool:
    return PurePath(name).suffix.lower() in SUFFIXES


def receive(turn: Turn) -> Job:
    event = turn.event
    assert event.file_id
    if not event.private:
        raise Refusal(texts.PRIVATE_ONLY)
    if PurePath(event.file_name).suffix and not is_review_file(event.file_name):
        media_type, _ = mimetypes.guess_type(event.file_name)
        raise Refusal(texts.NO_TEXT if media_type and media_type.startswith("image/") else texts.FILE_UNREADABLE)
    if event.file_size > MAX_FILE_BYTES:
        raise Refusal(texts.FILE_TOO_LARGE)
    uploads.add(turn.db, turn.errand.id, turn.user.id, event.file_id, event.file_name)
    return partial(_process, _unfinished(turn, turn.errand.id))


def receive_captioned(turn: Turn) -> Job:
    """A file under `/new NAME` goes into that collection."""
    if turn.event.command == "new" and turn.event.text.strip():
        take_name(turn, Prompt("name"))
    elif turn.event.command == "new":  # so it becomes a collection under its own name
        turn.user.collection_id = None
        turn.save_user()
    return receive(turn)


def choose_column(turn: Turn, upload_id: int, index: int) -> Job:
    upload = _unfinished(turn, upload_id)
    if index not in range(len(upload.columns)):
        raise Refusal(texts.STALE_BUTTON)
    if upload.collection_id is None:  # once reviews are stored, the choice stands
        upload.chosen_column = upload.columns[index]
        uploads.save(turn.db, upload)
    turn.show(texts.COLUMN_CHOSEN.format(column=verbatim(upload.chosen_column or "")))
    return partial(_process, upload)


def _unfinished(turn: Turn, upload_id: int) -> Upload:
    upload = uploads.get(turn.db, turn.user.id, upload_id)
    if upload is None or upload.finished:
        raise Refusal(texts.FILE_DONE_ALREADY if upload else texts.STALE_BUTTON)
    return upload


async def _process(upload: Upload, errand: Errand) -> Ending:
    try:
        collection = await _take_in(errand, upload)
    except AmbiguousColumnError as error:
        return partial(_ask_column, upload, error)
    except SettingError:
        raise
    except InputError as error:
        raise Refusal(_reason(error)) from None
    summing, writing = summarised(errand, [collection], summary_view), spreadsheet(errand, collection)
    view, sheet = await asyncio.gather(summing, writing)

    def ending(turn: Turn) -> None:
        uploads.save(turn.db, replace(upload, finished=True))
        turn.reply(view)
        turn.send_file(sheet, SHEET_NAME, texts.SHEET_CAPTION)

    return ending


async def _take_in(errand: Errand, upload: Upload) -> Collection:
    path = await errand.services.database.patiently(partial(_download, errand, upload))
    try:
        large = path.stat().st_size > LARGE_BYTES or zipfile.is_zipfile(path)  # a workbook may unpack to any size
        work = partial(analyse_file, upload, path, large)
        async with aclosing(errand.services.workshop.stream(work, large)) as batches:
            return await _store_all(errand, upload, batches)
    finally:
        path.unlink()


async def _download(errand: Errand, upload: Upload) -> Path:
    with errand.services.spool.draft() as path:
        try:
            await errand.services.api.download(upload.file_id, path)
        except BadRequest as error:
            raise Refusal(texts.FILE_TOO_LARGE if "too big" in error.message.lower() else texts.FILE_GONE) from None
    return path


async def _store_all(errand: Errand, upload: Upload, batches: AsyncIterator[Batch]) -> Collection:
    """Commits batch by batch, so that a restart carries on where it stopped."""
    first = await anext(batches)
    upload.collection_id = collection_id = await errand.step(partial(_begin, upload, first))
    progress = Progress(errand, first.total)
    await progress.begin(first.done)
    async for batch in batches:
        await errand.step(partial(_store, upload, batch))
        await progress.advance(batch.done)
    return await errand.step(lambda turn: owned(turn, collection_id))


def _reason(error: InputError) -> str:
    if isinstance(error, FileTooLargeError | TextTooLongError):
        return texts.FILE_TOO_LARGE
    if isinstance(error, MalformedLineError):
        return texts.FILE_BAD_LINE.format(line=error.line)
    return texts.FILE_EMPTY if isinstance(error, NoReviewsError) else texts.FILE_UNREADABLE


def _ask_column(upload: Upload, error: AmbiguousColumnError, turn: Turn) -> None:
    if isinstance(error, AmbiguousHeaderError):
        question = f"{texts.ASK_HEADER}\n{verbatim(error.columns[0])}"
        labels = dict(zip(error.columns, ("標題", "評論"), strict=True))
    else:
        question, labels = texts.ASK_COLUMN, {column: verbatim(column) for column in error.columns[:MOST_COLUMNS]}
        if not any("+" in column for column in error.columns):  # such a name could not be told from two
            labels["+".join(error.columns)] = "全部"
    upload.columns = list(labels)
    uploads.save(turn.db, upload)
    keyboard = [[button(label, Action.COLUMN, upload.id, index)] for index, label in enumerate(labels.values())]
    turn.reply(View(question, keyboard))


def _begin(upload: Upload, first: Batch, turn: Turn) -> int:
    """The reviews go to the open collection, or else to a new one named after the file."""
    if not turn.user.has_room_for(first.total - first.done, first.characters_to_come):
        raise Refusal(texts.STORAGE_FULL)
    collection_id = upload.collection_id or turn.user.collection_id or create(turn, _free_name(turn, upload)).id
    uploads.save(turn.db, replace(upload, collection_id=collection_id))  # a new id is ours only once it is committed
    return collection_id


def _free_name(turn: Turn, upload: Upload) -> str:
    stem = clip(PurePath(upload.name).stem.strip() or "reviews", LONGEST_ANSWER - 5)
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(name for name in names if collections.named(turn.db, turn.user.id, name) is None)


def _store(upload: Upload, batch: Batch, turn: Turn) -> None:
    for review in batch.reviews:
        reviews.add(turn.db, review._replace(collection_id=upload.collection_id, upload_id=upload.id))
    inbox.forgive(turn.db, turn.errand.id)
