"""The Bot API, with real offsets, limits and errors, and faults on demand."""

import asyncio
import json
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests.loopback import rules
from tests.loopback.rules import Refused, Violation, require

TOKEN = "424242:not-a-real-token_only-for-loopback"
ME = {"id": 424242, "is_bot": True, "first_name": "Kuchikomi", "username": "kuchikomi_test_bot"}
MEGABYTE = 1024 * 1024
RAW = {"text", "caption", "parse_mode", "callback_query_id", "file_id", "url", "secret_token", "document"}


@dataclass
class Message:
    """A message from the bot, as it looks now."""

    id: int
    chat_id: int
    reply_to: int | None
    topic: int | None
    text: str = ""
    bold: list = field(default_factory=list)
    buttons: list = field(default_factory=list)
    file_name: str | None = None
    content: bytes | None = None
    sent_at: float = field(default_factory=time.monotonic)

    @property
    def labels(self):
        return [label for label, _ in self.buttons]

    def data(self, label):
        """The data of the button with this label, or else of the first whose label holds it."""
        matches = sorted((shown != label, at) for at, (shown, _) in enumerate(self.buttons) if label in shown)
        assert matches, f"no {label!r} among {self.labels}"
        return self.buttons[matches[0][1]][1]


class Telegram:
    def __init__(self):
        self.updates = []
        self.chats = defaultdict(list)
        self.answers = {}
        """Toasts, by the id of the tap."""
        self.calls = []
        self.violations = []
        self.files = {}
        self.menus = {}
        self.webhook = None
        self.before = self.after = None
        """Faults: async functions of the method and its parameters, run before and after it takes effect."""
        self.port = 0
        self.ids = count(1000)
        self._arrived = asyncio.Event()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def start(self):
        """After `stop`, it comes back on the same port."""
        application = web.Application(client_max_size=60 * MEGABYTE)
        application.router.add_post("/bot{token}/{method}", self._handle)
        application.router.add_get(f"/file/bot{TOKEN}/documents/{{file_id}}", self._download)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.01, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]

    async def stop(self):
        await self._runner.cleanup()

    def push(self, update):
        update = {"update_id": next(self.ids)} | update
        self.updates.append(update)
        self._arrived.set()
        return update

    def fail(self, method, error, times=1, chat_id=None):
        """Refuses the next calls of a method."""
        earlier, remaining = self.before, iter(range(times))

        async def fault(called, parameters):
            if earlier:
                await earlier(called, parameters)
            if called == method and chat_id in (None, parameters.get("chat_id")) and next(remaining, None) is not None:
                raise error

        self.before = fault

    def count(self, method):
        return sum(called == method for called, _ in self.calls)

    async def _handle(self, request):
        method = request.match_info["method"]
        try:
            if request.match_info["token"] != TOKEN:
                raise Refused("Unauthorized", 401)
            form = await request.post()
            parameters = {name: value if name in RAW else json.loads(value) for name, value in form.items()}
            self.calls.append((method, parameters.get("chat_id")))
            rules.check_parameters(method, parameters)
            if self.before:
                await self.before(method, parameters)
            result = await getattr(self, f"_{method}")(**parameters)
            if self.after:
                await self.after(method, parameters)
        except Refused as refusal:
            return self._refuse(refusal)
        except ConnectionResetError:  # the bot was killed
            return web.Response(status=499)
        return web.json_response({"ok": True, "result": result})

    def _refuse(self, refusal):
        if isinstance(refusal, Violation):
            self.violations.append(refusal.description)
        if refusal.status >= 500:
            return web.Response(status=refusal.status, text=f"<html>{refusal.description}</html>")
        body = {"ok": False, "error_code": refusal.status, "description": refusal.description}
        extra = {"parameters": refusal.parameters} if refusal.parameters else {}
        return web.json_response(body | extra, status=refusal.status)

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["file_id"]])

    async def _getMe(self):
        return ME

    async def _deleteWebhook(self, drop_pending_updates=False):
        require(not drop_pending_updates, "waiting updates would be lost")
        self.webhook = None
        return True

    async def _setWebhook(self, **webhook):
        self.webhook = webhook
        return True

    async def _getUpdates(self, offset=0, limit=100, timeout=0, allowed_updates=None):  # noqa: ASYNC109
        require(allowed_updates, "allowed_updates would stay as another program left it")
        if self.webhook:
            raise Refused("Conflict: can't use getUpdates method while webhook is active", 409)
        deadline = time.monotonic() + timeout
        while True:
            if offset:
                self.updates = [update for update in self.updates if update["update_id"] >= offset]
            if self.updates or time.monotonic() >= deadline:
                return self.updates[:limit]
            self._arrived.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), deadline - time.monotonic())

    async def _setMyCommands(self, commands, scope):
        rules.check_commands(commands)
        self.menus[scope.get("chat_id", scope["type"])] = [command["command"] for command in commands]
        return True

    async def _getFile(self, file_id):
        if file_id not in self.files:
            raise Refused("Bad Request: invalid file_id")
        if len(self.files[file_id]) > 20 * MEGABYTE:
            raise Refused("Bad Request: file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"documents/{file_id}"}

    async def _sendMessage(self, text, parse_mode=None, reply_markup=None, link_preview_options=None, **address):
        text, bold = rules.parse_text(text, parse_mode)
        return self._add(address, text=text, bold=bold, buttons=rules.parse_keyboard(reply_markup))

    async def _sendDocument(self, document, caption="", **address):
        content = document.file.read()
        require(0 < len(content) <= 50_000_000 and rules.units(caption) <= 1024, "file is empty or too big")
        return self._add(address, text=caption, file_name=document.filename, content=content)

    async def _editMessageText(self, text, parse_mode=None, reply_markup=None, link_preview_options=None, **place):
        return self._edit(self._find(**place), *rules.parse_text(text, parse_mode), reply_markup)

    async def _editMessageReplyMarkup(self, reply_markup=None, **place):
        message = self._find(**place)
        return self._edit(message, message.text, message.bold, reply_markup)

    async def _answerCallbackQuery(self, callback_query_id, text=""):
        require(rules.units(text) <= 200, "MESSAGE_TOO_LONG")
        if callback_query_id in self.answers:
            raise Refused("Bad Request: query is too old and response timeout expired or query ID is invalid")
        self.answers[callback_query_id] = text
        return True

    def _add(self, address, **content):
        chat_id, reply_to = address["chat_id"], address.get("reply_parameters", {}).get("message_id")
        message = Message(next(self.ids), chat_id, reply_to, address.get("message_thread_id"), **content)
        self.chats[chat_id].append(message)
        return {"message_id": message.id, "date": int(time.time()), "chat": {"id": chat_id, "type": "private"}}

    def _find(self, chat_id, message_id):
        for message in reversed(self.chats[chat_id]):
            if message.id == message_id:
                return message
        raise Refused("Bad Request: message to edit not found")

    def _edit(self, message, text, bold, markup):
        content = (text, bold, rules.parse_keyboard(markup))
        if content == (message.text, message.bold, message.buttons):
            raise Refused("Bad Request: message is not modified")
        message.text, message.bold, message.buttons = content
        return True


def too_many_requests(seconds=1):
    return Refused(f"Too Many Requests: retry after {seconds}", 429, retry_after=seconds)
