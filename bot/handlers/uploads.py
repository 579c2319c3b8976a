"""A file of reviews becomes a collection, a summary and a spreadsheet."""

import asyncio
from functools import partial
from itertools import count
from pathlib import PurePath

import orjson
from telegram.error import BadRequest

from bot import texts
from bot.buttons import Action, View, button
from bot.handlers.collections import SHEET_NAME, create, owned, summarise_collection, write_sheet
from bot.markup import clip, verbatim
from bot.progress import Progress
from bot.prompts import LONGEST_ANSWER
from bot.turn import Ending, Errand, Job, Refusal, Turn
from bot.views.collections import summary_view
from engine.errors import InputError, TextTooLongError
from engine.files.errors import AmbiguousColumnError, FileTooLargeError, MalformedLineError, NoReviewsError
from engine.files.limits import MAX_FILE_BYTES
from engine.files.reviews import SUFFIXES, read_reviews
from engine.translator import Translator
from storage import collections, inbox, reviews, uploads
from storage.collections import Collection
from storage.reviews import Review
from storage.uploads import Upload

BATCH = 50
"""Reviews analysed and committed together. Other users' turns come between batches."""
MOST_COLUMNS = 40


def is_review_file(name: str) -> bool:
    return PurePath(name).suffix.lower() in SUFFIXES


def receive(turn: Turn) -> Job:
    event = turn.event
    assert event.file_id
    if not event.private:
        raise Refusal(texts.PRIVATE_ONLY)
    if PurePath(event.file_name).suffix and not is_review_file(event.file_name):
        raise Refusal(f"{texts.FILE_UNREADABLE}\n{texts.NO_TEXT}")
    if event.file_size > MAX_FILE_BYTES:
        raise Refusal(texts.FILE_TOO_LARGE)
    uploads.add(turn.db, turn.errand.id, turn.user.id, event.file_id, event.file_name)
    return partial(_process, _unfinished(turn, turn.errand.id))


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
    async with errand.services.file_slots:
        try:
            found = await _read(errand, upload)
        except AmbiguousColumnError as error:
            return partial(_ask_column, upload, error.columns[:MOST_COLUMNS])
        collection = await _analyse(errand, upload, found)
        del found
        summary = await summarise_collection(errand, collection)
        sheet = await write_sheet(errand, lambda db: reviews.in_upload(db, upload.id))

    def ending(turn: Turn) -> None:
        upload.finished = True
        uploads.save(turn.db, upload)
        turn.reply(summary_view(collection, summary, turn.user.simplified))
        turn.send_file(sheet, SHEET_NAME, texts.SHEET_CAPTION)

    return ending


async def _read(errand: Errand, upload: Upload) -> list[str]:
    try:
        data = await errand.services.api.download(upload.file_id)
        return await asyncio.to_thread(read_reviews, data, upload.name, upload.chosen_column)
    except BadRequest as error:
        raise Refusal(texts.FILE_TOO_LARGE if "too big" in error.message.lower() else texts.FILE_GONE) from None
    except AmbiguousColumnError:
        raise
    except (FileTooLargeError, TextTooLongError):
        raise Refusal(texts.FILE_TOO_LARGE) from None
    except MalformedLineError as error:
        raise Refusal(texts.FILE_BAD_LINE.format(line=error.line)) from None
    except InputError as error:
        raise Refusal(texts.FILE_EMPTY if isinstance(error, NoReviewsError) else texts.FILE_UNREADABLE) from None


def _ask_column(upload: Upload, columns: list[str], turn: Turn) -> None:
    upload.columns = columns
    uploads.save(turn.db, upload)
    keyboard = [[button(verbatim(column), Action.COLUMN, upload.id, index)] for index, column in enumerate(columns)]
    turn.reply(View(texts.ASK_COLUMN, keyboard))


async def _analyse(errand: Errand, upload: Upload, found: list[str]) -> Collection:
    """Commits batch by batch, so that a restart carries on where it stopped."""
    collection, stored = await errand.step(partial(_begin, upload, found))
    translator, simplified = await errand.step(lambda turn: (turn.translator, turn.user.simplified))
    progress = Progress(errand, len(found), simplified)
    await progress.begin(stored)
    for start in range(stored, len(found), BATCH):
        batch = await asyncio.to_thread(_translate, translator, upload, found[start : start + BATCH])
        await errand.step(partial(_store, batch))
        await progress.advance(start + len(batch))
    return collection


def _begin(upload: Upload, found: list[str], turn: Turn) -> tuple[Collection, int]:
    """The reviews go to the open collection, or else to a new one named after the file."""
    stored = reviews.count_in_upload(turn.db, upload.id)
    if not turn.user.has_room_for(found[stored:]):
        raise Refusal(texts.STORAGE_FULL)
    upload.collection_id = upload.collection_id or turn.user.collection_id or create(turn, _free_name(turn, upload)).id
    uploads.save(turn.db, upload)
    return owned(turn, upload.collection_id), stored


def _free_name(turn: Turn, upload: Upload) -> str:
    stem = clip(PurePath(upload.name).stem.strip() or "reviews", LONGEST_ANSWER - 5)
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(name for name in names if collections.named(turn.db, turn.user.id, name) is None)


def _translate(translator: Translator, upload: Upload, batch: list[str]) -> list[Review]:
    user, version, collection_id = upload.user_id, translator.data_version, upload.collection_id
    return [
        Review(user, user, orjson.dumps(analysis), len(analysis.text), version, collection_id, upload_id=upload.id)
        for analysis in translator.translate_many(batch)
    ]


def _store(batch: list[Review], turn: Turn) -> None:
    for review in batch:
        reviews.add(turn.db, review)
    inbox.forgive(turn.db, turn.errand.id)
