"""Admins' commands: statistics, export, learning and blocking."""

import re
from contextlib import ExitStack
from datetime import date
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from bot import export, teaching, texts, upkeep
from bot.delivery.spool import Spool
from bot.turn import Ending, Errand, Job, Refusal, Turn
from bot.views.admin import blocked_view, learning_view, statistics_view
from storage import feedback, lessons, statistics, users

PART_BYTES = 49_000_000
"""Telegram takes documents of up to 50 MB."""
LARGE_LESSON = 200


def show_statistics(turn: Turn) -> Job:
    async def gather(errand: Errand) -> Ending:
        figures = await errand.services.database.read(statistics.gather)
        return lambda turn: turn.reply(statistics_view(figures))

    return gather


def export_feedback(turn: Turn) -> Job:
    format, wanted = _export_options(turn.event.text)

    async def write(errand: Errand) -> Ending:
        parts = await errand.services.database.read(_write_parts, errand.services.spool, format, wanted)
        return partial(_send_parts, parts, format)

    return write


def learn(turn: Turn) -> Job:
    option = turn.event.text.strip().lower().lstrip("-—")  # a phone turns -- into a dash
    if option not in ("", "undo"):
        raise Refusal(texts.LEARN_USAGE)
    return _undo if option else _learn


def block(turn: Turn) -> None:
    set_blocked(turn, _named_user(turn), True)


def unblock(turn: Turn) -> None:
    if turn.event.text.strip():
        set_blocked(turn, _named_user(turn), False)
    else:
        _list_blocked(turn)


def unblock_user(turn: Turn, user_id: int) -> None:
    set_blocked(turn, user_id, False)
    _list_blocked(turn)


def set_blocked(turn: Turn, user_id: int, blocked: bool) -> None:
    if blocked and user_id in turn.settings.admin_ids:
        raise Refusal(texts.CANNOT_BLOCK_ADMIN)
    unblocked = texts.USER_UNBLOCKED if users.is_blocked(turn.db, user_id) else texts.USER_NOT_BLOCKED
    users.set_blocked(turn.db, user_id, blocked)
    turn.tell((texts.USER_BLOCKED if blocked else unblocked).format(user=users.pseudonyms(turn.db)(user_id)))


def _named_user(turn: Turn) -> int:
    name = turn.event.text.strip()
    user_id = int(name) if re.fullmatch("[0-9]{1,18}", name) else users.by_pseudonym(turn.db, name)
    if not user_id:
        raise Refusal(texts.BLOCK_USAGE)
    return user_id


def _list_blocked(turn: Turn) -> None:
    turn.show(blocked_view(users.blocked(turn.db), users.pseudonyms(turn.db)))


def _export_options(text: str) -> tuple[str, feedback.Filter]:
    """A format, a status and up to two days, in any order."""
    words = text.lower().split()
    formats = [word for word in words if word in export.FORMATS]
    statuses = [word for word in words if word in feedback.STATUSES]
    try:
        days = sorted(date.fromisoformat(word) for word in words if word not in formats + statuses)
    except ValueError:
        raise Refusal(texts.EXPORT_USAGE) from None
    if len(formats) > 1 or len(statuses) > 1 or len(days) > 2:
        raise Refusal(texts.EXPORT_USAGE)
    return next(iter(formats), "jsonl"), feedback.Filter(next(iter(statuses), None), *days)


def _write_parts(db: Connection, spool: Spool, format: str, wanted: feedback.Filter) -> list[tuple[Path, int]]:
    """Files that each stand alone, with their numbers of rows."""
    records = export.encode(feedback.rows(db, wanted), format)
    parts = []
    record = next(records, None)
    with ExitStack() as drafts:
        while record:
            path, rows = drafts.enter_context(spool.draft()), 0
            with path.open("wb") as file:
                size = file.write(export.header(format))
                while record and (size + len(record) <= PART_BYTES or not rows):
                    size, rows = size + file.write(record), rows + 1
                    record = next(records, None)
            parts.append((path, rows))
    return parts


def _send_parts(parts: list[tuple[Path, int]], format: str, turn: Turn) -> None:
    if not parts:
        turn.reply(texts.EXPORT_EMPTY)
    for number, (path, rows) in enumerate(parts, 1):
        suffix, place = (f"-{number}", f"（第 {number} / {len(parts)} 個檔案）") if len(parts) > 1 else ("", "")
        turn.send_file(path, f"feedback-{date.today()}{suffix}.{format}", f"{rows:,} 筆{place}")


async def _learn(errand: Errand) -> Ending:
    examples = await errand.services.database.read(lessons.examples_at_most)
    taught = await errand.services.workshop.run(teaching.prepare_approved, large=examples > LARGE_LESSON)
    if taught is None:
        raise Refusal(texts.NOTHING_TO_LEARN)

    def ending(turn: Turn) -> None:
        taught.save(turn.db)
        turn.reply(learning_view(taught))

    return ending


async def _undo(errand: Errand) -> Ending:
    """The earlier lesson is fitted first if it needs that, so that the undo itself is one step and happens once."""
    await upkeep.refit(errand.services, back=1)
    return lambda turn: turn.reply(texts.UNDONE if lessons.undo(turn.db) else texts.NOTHING_TO_UNDO)
