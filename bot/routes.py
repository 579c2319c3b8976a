"""Which handler takes which update, and who may reach it. Every handler is registered here."""

import inspect
import logging
from collections.abc import Callable
from functools import cache

from bot import buttons, texts
from bot.buttons import Action
from bot.handlers import admin, basics, collections, corrections, queue, reviews, typed, uploads
from bot.markup import verbatim
from bot.prompts import take_prompt
from bot.turn import Job, Refusal, Turn
from storage import outbox, users
from storage.reviews import move_chat

log = logging.getLogger(__name__)

Handler = Callable[..., Job | None]
"""Takes the turn and then, for a button, the numbers in its data."""

MAX_WAITING_REPLIES = 400

ALWAYS: dict[str, Handler] = {  # even for someone who is blocked, or not on the list
    "id": basics.show_id,
    "privacy": basics.privacy,
    "forget": basics.ask_forget,
    "cancel": basics.cancel,
}
ALWAYS_TAPS: dict[str, Handler] = {Action.FORGET: basics.forget, Action.CANCEL: basics.cancel}

ANYWHERE: dict[str, Handler] = {
    "start": basics.show_help,
    "help": basics.show_help,
    "translate": reviews.translate,
    "simplified": basics.choose_script,
    "traditional": basics.choose_script,
}
ANYWHERE_TAPS: dict[str, Handler] = {
    Action.PAGE: reviews.turn_page,
    Action.UNREAD: reviews.list_unread,
    Action.WORD: corrections.open_word,
    Action.BACK: corrections.go_back,
    Action.SENSE: corrections.choose_sense,
    Action.POLARITY: corrections.choose_polarity,
    Action.NOT_OPINION: corrections.deny_opinion,
    Action.WITHDRAW: corrections.withdraw,
    Action.CONFIRM: corrections.confirm_page,
}

PRIVATE: dict[str, Handler] = {
    "new": collections.new,
    "done": collections.done,
    "summary": collections.summary,
    "collections": collections.list_all,
    "compare": collections.compare,
}
PRIVATE_TAPS: dict[str, Handler] = {
    Action.WHY: reviews.explain,
    Action.TYPE: typed.ask_translation,
    Action.MISSED: typed.ask_missed,
    Action.MISSED_POLARITY: typed.finish_missed,
    Action.COLLECTIONS: collections.list_all,
    Action.SUMMARY: collections.show_summary,
    Action.ASPECT: collections.show_aspect,
    Action.SHEET: collections.send_sheet,
    Action.COLLECT: collections.collect,
    Action.ASK_DELETE: collections.ask_delete,
    Action.DELETE: collections.delete,
    Action.PICK: collections.pick,
    Action.COMPARE: collections.show_comparison,
    Action.COLUMN: uploads.choose_column,
}

ADMIN: dict[str, Handler] = {
    "queue": queue.start,
    "decisions": queue.list_decisions,
    "stats": admin.show_statistics,
    "export": admin.export_feedback,
    "learn": admin.learn,
    "block": admin.block,
    "unblock": admin.unblock,
}
ADMIN_TAPS: dict[str, Handler] = {
    Action.ITEM: queue.show_item,
    Action.APPROVE: queue.approve,
    Action.REJECT: queue.reject,
    Action.KEEP: queue.keep,
    Action.SKIP: queue.skip,
    Action.DECISIONS: queue.list_decisions,
    Action.VOTERS: queue.list_voters,
    Action.BLOCK: queue.block_voter,
    Action.UNBLOCK: admin.unblock_user,
}

COMMANDS = ALWAYS | ANYWHERE | PRIVATE | ADMIN
TAPS = ALWAYS_TAPS | ANYWHERE_TAPS | PRIVATE_TAPS | ADMIN_TAPS
KEEP_PROMPT = (Action.PAGE, Action.UNREAD, Action.MISSED_POLARITY)
"""Taps that look for the word that the bot asked for, or answer it."""


def route(turn: Turn) -> Job | None:
    event = turn.event
    log.debug("Update %d: %s", turn.errand.id, "a tap" if event.tap_id else "a message")
    try:
        if event.moved_to:
            move_chat(turn.db, event.chat_id, event.moved_to)
            return None
        if event.tap_id:
            return _tap(turn)
        if _is_flooding(turn):
            return None
        return _command(turn, event.command) if event.command else _message(turn)
    except Refusal as refusal:
        turn.tell(refusal.text)
        return None


def _tap(turn: Turn) -> Job | None:
    parsed = buttons.parse(turn.event.text)
    if parsed is None or not _takes(TAPS[parsed[0]], len(parsed[1])):
        raise Refusal(texts.STALE_BUTTON)
    action, numbers = parsed
    _check_access(turn, action in ALWAYS_TAPS, action in PRIVATE_TAPS, action in ADMIN_TAPS)
    if action not in KEEP_PROMPT:
        take_prompt(turn)  # the user has moved on
    return TAPS[action](turn, *numbers)


def _command(turn: Turn, command: str) -> Job | None:
    if command not in COMMANDS:
        if turn.event.private:  # in a group it is probably another bot's
            raise Refusal(texts.UNKNOWN_COMMAND)
        return None
    _check_access(turn, command in ALWAYS, command in PRIVATE, command in ADMIN)
    if command != "cancel":  # which says whether there was a question
        take_prompt(turn)
    if command in ("new", "translate") and turn.event.private and uploads.is_review_file(turn.event.file_name):
        return uploads.receive_captioned(turn)
    return COMMANDS[command](turn)


def _message(turn: Turn) -> Job | None:
    _check_access(turn)
    event = turn.event
    prompt = None if event.edited else take_prompt(turn)
    is_file = event.file_id and (uploads.is_review_file(event.file_name) or not (event.text or event.album))
    if prompt and not is_file and prompt.is_answered_by(event):
        answer = collections.take_name if prompt.wants == "name" else typed.take_answer
        answer(turn, prompt)
        return None
    if prompt and prompt.wants == "name":  # or the user would go on sending reviews to no collection
        turn.reply(texts.NAME_DROPPED)
    return uploads.receive(turn) if is_file else reviews.translate(turn)


def _check_access(turn: Turn, always: bool = False, private: bool = False, for_admins: bool = False) -> None:
    if always or turn.is_admin:
        return
    if not turn.settings.allows(turn.user.id):
        raise Refusal(texts.NOT_ALLOWED.format(id=turn.user.id))
    if users.is_blocked(turn.db, turn.user.id):
        raise Refusal(texts.BLOCKED)
    if for_admins:
        raise Refusal(texts.ADMINS_ONLY)
    if private and not turn.event.private:
        raise Refusal(texts.PRIVATE_ONLY)


def _is_flooding(turn: Turn) -> bool:
    """Past the cap nothing is taken until the backlog is gone, so that one notice says exactly what was left out."""
    if not turn.settings.send_limits:
        return False
    waiting = outbox.backlog(turn.db, turn.user.id)
    flooding = waiting > 0 if turn.user.flooding else waiting >= MAX_WAITING_REPLIES
    if flooding != turn.user.flooding:
        turn.user.flooding = flooding
        turn.save_user()
        if flooding:
            which = f"（{verbatim(turn.event.text)}）" if turn.event.text else ""
            turn.reply(texts.FLOOD.format(cap=MAX_WAITING_REPLIES, which=which), urgent=True)
    return flooding


@cache
def _takes(handler: Handler, numbers: int) -> bool:
    try:
        inspect.signature(handler).bind(*range(1 + numbers))
    except TypeError:
        return False
    return True
