"""What a handler works with.

A handler is a plain function of a `Turn`. It runs on the database's thread, inside one transaction, and its replies
are committed with its changes. For slow work it returns a `Job`, which runs outside any transaction and returns the
step that ends the update.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, TypeVar

from bot.buttons import View
from bot.config import Settings
from bot.delivery.spool import Spool
from bot.events import Event
from bot.lookahead import Lookahead
from bot.markup import as_html, as_plain, clip
from bot.teaching import LiveTranslator
from bot.workshop import Workshop
from engine.analysis import Analysis
from engine.translator import Translator
from storage import inbox, outbox, users
from storage.database import Database
from storage.outbox import Call, Lane

if TYPE_CHECKING:  # the workshop's processes import this module, and never talk to Telegram
    from bot.delivery.api import Api
    from bot.delivery.sender import Sender

T = TypeVar("T")
Step = Callable[["Turn"], "Job | None"]
Ending = Callable[["Turn"], None]
Job = Callable[["Errand"], Awaitable[Ending]]

LONGEST_TOAST = 100
"""Half of Telegram's limit, which counts an emoji twice."""


class Refusal(Exception):
    """Ends a handler or a job with a notice to the user. What a handler changed before it is still committed."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    database: Database
    translator: LiveTranslator
    api: "Api"
    sender: "Sender"
    spool: Spool
    workshop: Workshop
    lookahead: Lookahead


@dataclass(frozen=True, slots=True)
class Errand:
    """One update, from its first step to its last."""

    services: Services
    id: int
    event: Event
    next_chats: Sequence[int]
    """Those whose updates will be handled after this one."""

    async def step(self, step: Callable[["Turn"], T]) -> T:
        """One transaction in the middle of a job. After a crash the job starts again, so it must bear repeating."""

        def run(db: Connection) -> tuple[T, set[Lane]]:
            turn = Turn(db, self)
            return step(turn), turn.post()

        result, lanes = await self.services.database.write(run)
        self.wake(lanes)
        return result

    async def run(self, job: Job) -> None:
        try:
            ending = await job(self)
        except Refusal as refusal:  # any tap was answered long ago, so this takes a message
            ending = partial(Turn.reply, view=refusal.text)

        def finish(turn: Turn) -> None:
            ending(turn)
            inbox.finish(turn.db, self.id)

        await self.step(finish)

    def wake(self, lanes: Iterable[Lane]) -> None:
        for lane in lanes:
            self.services.sender.lanes.wake(lane)


class Turn:
    """One transaction on behalf of one update. Texts are markup, as in `bot.markup`."""

    def __init__(self, db: Connection, errand: Errand) -> None:
        self.db, self.errand, self.event = db, errand, errand.event
        self.settings = errand.services.settings
        self.user = users.get(db, self.event.user_id)
        self.lanes: set[Lane] = set()
        """To be woken for calls that went straight to the outbox."""
        self._toast = ""
        self._calls: list[tuple[Call, str | None]] = []

    @property
    def translator(self) -> Translator:
        return self.errand.services.translator.current(self.db)

    @property
    def is_admin(self) -> bool:
        return self.event.private and self.user.id in self.settings.admin_ids

    def analyse(self) -> Analysis:
        """Of the message's text."""
        errand, chats = self.errand, [self.event.chat_id, *self.errand.next_chats]
        return errand.services.lookahead.analyse(self.db, self.translator, errand.id, self.event.text, chats)

    def save_user(self) -> None:
        users.save_settings(self.db, self.user)

    def reply(self, view: View | str, urgent: bool = False) -> None:
        self.call("sendMessage", self._address() | self._content(view), urgent)

    def ask(self, question: str) -> None:
        """A message that opens the user's keyboard."""
        self.call("sendMessage", self._address() | self._content(question) | {"reply_markup": {"force_reply": True}})

    def show(self, view: View | str) -> None:
        """Puts the view in place of the message that was tapped, or else sends it."""
        if self.event.tap_id and self.event.message_id:
            self.edit(self.event.message_id, view)
        elif self.event.private or not self.event.tap_id:
            self.reply(view)

    def edit(self, message_id: int, view: View | str) -> None:
        place = {"chat_id": self.event.chat_id, "message_id": message_id}
        self.call("editMessageText", place | self._content(view), True, f"text {self.event.chat_id} {message_id}")

    def show_keyboard(self, view: View) -> None:
        """Changes only the buttons of the message that was tapped."""
        if message_id := self.event.message_id:
            parameters = {"chat_id": self.event.chat_id, "message_id": message_id, "reply_markup": self._keyboard(view)}
            self.call("editMessageReplyMarkup", parameters, True, f"keyboard {self.event.chat_id} {message_id}")

    def toast(self, text: str) -> None:
        """Shown for a moment, to the user who tapped and nobody else."""
        self._toast = clip(as_plain(text, self.user.simplified), LONGEST_TOAST)

    def tell(self, text: str) -> None:
        """A notice that leaves the chat's messages as they are."""
        if self.event.tap_id:
            self.toast(text)
        else:
            self.reply(text)

    def send_file(self, spooled: Path, name: str, caption: str) -> None:
        parameters = self._address() | {"document": name, "caption": as_plain(caption, self.user.simplified)}
        self._calls.append((Call(Lane(self.event.chat_id, False), "sendDocument", parameters, spooled.name), None))

    def notify_admins(self, text: str) -> None:
        """A notice takes the place of one that still waits, so a run of faults is no flood."""
        for admin in self.settings.admin_ids:
            call = Call(Lane(admin, False), "sendMessage", {"chat_id": admin, "text": text})
            self._calls.append((call, f"notice {admin}"))

    def call(self, method: str, parameters: dict[str, Any], urgent: bool = False, subject: str | None = None) -> None:
        self._calls.append((Call(Lane(self.event.chat_id, urgent), method, parameters), subject))

    def acknowledge(self) -> None:
        """Every tap is answered, and first: the client shows a spinner until then."""
        if self.event.tap_id:
            parameters = {"callback_query_id": self.event.tap_id} | ({"text": self._toast} if self._toast else {})
            self._calls.insert(0, (Call(Lane(self.event.chat_id, True), "answerCallbackQuery", parameters), None))

    def post(self) -> set[Lane]:
        """Moves the turn's calls to the outbox. Returns the lanes to wake once they are committed."""
        for call, subject in self._calls:
            outbox.add(self.db, call, self.user.id, subject)
        return self.lanes | {call.lane for call, _ in self._calls}

    def _address(self) -> dict[str, Any]:
        address: dict[str, Any] = {"chat_id": self.event.chat_id, "message_thread_id": self.event.topic_id}
        if self.event.message_id and not (self.event.tap_id and self.event.private):
            address["reply_parameters"] = {"message_id": self.event.message_id, "allow_sending_without_reply": True}
        return address

    def _content(self, view: View | str) -> dict[str, Any]:
        view = View(view) if isinstance(view, str) else view
        return {
            "text": as_html(view.text, self.user.simplified),
            "parse_mode": "HTML",
            "link_preview_options": {"is_disabled": True},
            "reply_markup": self._keyboard(view) if any(view.keyboard) else None,
        }

    def _keyboard(self, view: View) -> dict[str, Any]:
        rows = [
            [{"text": as_plain(label, self.user.simplified), "callback_data": data} for label, data in row]
            for row in view.keyboard
            if row
        ]
        return {"inline_keyboard": rows}
