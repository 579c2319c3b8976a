"""What the bot keeps of an update. Only the fields below are copied, so no name or origin ever reaches the disk."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import orjson

from bot.language import reads_as_japanese
from engine.files.lines import replace_surrogates

if TYPE_CHECKING:
    from telegram import User

COMMAND = re.compile(r"/([A-Za-z0-9_]+)(?:@([A-Za-z0-9_]+))?(?![!-~])\s*")
"""Chinese and Japanese are written without spaces, so /new東京 is a command too."""
NOTICES = ("pinned_message", "message_auto_delete_timer_changed", "write_access_allowed", "chat_background_set")
"""Service messages of a private chat. Nobody wrote them, so nobody waits for an answer."""


@dataclass(frozen=True, slots=True)
class Event:
    """A message for the bot, or a tap on one of its buttons."""

    user_id: int
    chat_id: int
    private: bool
    message_id: int | None
    """The user's message, or the one that was tapped. None if that one can no longer be edited."""
    topic_id: int | None = None
    command: str | None = None
    text: str = ""
    """A message's text or caption, less any command; or a button's data."""
    forwarded: bool = False
    edited: bool = False
    album: str | None = None
    file_id: str | None = None
    file_name: str = ""
    file_size: int = 0
    tap_id: str | None = None
    moved_to: int | None = None
    """The new id of a group that became a supergroup."""

    def to_bytes(self) -> bytes:
        return orjson.dumps(self)

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        return cls(**orjson.loads(stored))


def read_event(update: dict[str, Any], me: "User") -> Event | None:
    """None for an update that is not meant for the bot."""
    if tap := update.get("callback_query"):
        return _tap(tap)
    message = update.get("message") or update.get("edited_message")
    if not message or "from" not in message or any(notice in message for notice in NOTICES):
        return None
    event = _message(message, edited="message" not in update)
    command = None if event.forwarded else COMMAND.match(event.text)
    if command:
        if command[2] and command[2].lower() != str(me.username).lower():
            return None
        event = replace(event, command=command[1].lower(), text=event.text[command.end() :])
    if event.edited and (command or event.file_id or not event.text):
        return None  # a command or a file is not run twice, and a live location is "edited" as it moves
    return event if event.moved_to else _addressed(event, message, me)


def _tap(tap: dict[str, Any]) -> Event:
    user_id = int(tap["from"]["id"])
    message = tap.get("message") or {"chat": {"id": user_id, "type": "private"}}
    return Event(
        user_id=user_id,
        chat_id=int(message["chat"]["id"]),
        private=message["chat"]["type"] == "private",
        message_id=int(message["message_id"]) if message.get("date") else None,
        topic_id=_topic(message),
        text=replace_surrogates(tap.get("data", "")),
        tap_id=str(tap["id"]),
    )


def _message(message: dict[str, Any], edited: bool) -> Event:
    document = {} if "animation" in message else message.get("document", {})  # a GIF comes as both
    return Event(
        user_id=int(message["from"]["id"]),
        chat_id=int(message["chat"]["id"]),
        private=message["chat"]["type"] == "private",
        message_id=int(message["message_id"]),
        topic_id=_topic(message),
        text=_text(message),
        forwarded="forward_origin" in message,
        edited=edited,
        album=message.get("media_group_id"),
        file_id=document.get("file_id"),
        file_name=replace_surrogates(document.get("file_name", "")),
        file_size=int(document.get("file_size", 0)),
        moved_to=message.get("migrate_to_chat_id"),
    )


def _addressed(event: Event, message: dict[str, Any], me: "User") -> Event | None:
    """A bot that is a group's admin sees all the talk there. It keeps only commands, mentions and replies to it."""
    quoted = message.get("reply_to_message", {})
    text, mentions = re.subn(rf"@{me.username}(?![A-Za-z0-9_])\s*", "", event.text, flags=re.IGNORECASE)
    if mentions and not event.private and event.command is None:
        event = replace(event, command="translate", text=text)
    is_request = not event.text or (reads_as_japanese(_text(quoted)) and not reads_as_japanese(event.text))
    if event.command == "translate" and is_request:  # 這在說什麼？ asks about the quoted review
        return replace(event, text=_text(quoted))
    is_reply = quoted.get("from", {}).get("id") == me.id
    return event if event.private or event.command or is_reply else None


def _topic(message: dict[str, Any]) -> int | None:
    """Outside a forum, `message_thread_id` names a chain of replies, and Telegram refuses it in a send."""
    return message.get("message_thread_id") if message.get("is_topic_message") else None


def _text(message: dict[str, Any]) -> str:
    return replace_surrogates(message.get("text") or message.get("caption") or "")
