"""The connection to the Bot API: python-telegram-bot's `Bot`, over aiohttp."""

import asyncio
import logging
import urllib.request
import warnings
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

import aiohttp
from telegram import Bot, User
from telegram.error import BadRequest, Conflict, InvalidToken, NetworkError, RetryAfter, TelegramError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.config import SettingError

T = TypeVar("T")
log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10.0
FILE_TIMEOUT_SECONDS = 300.0
LONGEST_PAUSE = 10.0
HOPELESS = (HTTPStatus.NOT_FOUND, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
"""The library takes the first for a bad token and the second for a network fault."""


class TokenRejectedError(SettingError):
    def __init__(self) -> None:
        super().__init__("Telegram rejected TELEGRAM_BOT_TOKEN: copy it again from @BotFather")


class ConnectionLost(NetworkError):
    """The request may have arrived, as one that timed out may."""


class Api:
    """Methods take and return plain JSON: calls wait in the database, and updates are stripped before parsing."""

    def __init__(self, token: str, url: str) -> None:
        self._transport = _Transport(url)
        self._bot = Bot(token, f"{url}/bot", f"{url}/file/bot", self._transport, self._transport)

    async def __aenter__(self) -> Self:
        warnings.filterwarnings("ignore", r"Please use 'Bot\.\w+' instead of 'Bot\.do_api_request")
        warnings.filterwarnings("ignore", ".*attribute `retry_after`")  # `seconds_to_wait` takes either type
        await self._transport.initialize()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._transport.shutdown()

    async def identity(self) -> User:
        try:
            return await persist(self._bot.get_me)
        except InvalidToken:
            raise TokenRejectedError from None
        except BadRequest:  # 404, as a token of the wrong shape or a wrong address gets
            raise SettingError("the server knows no such bot: check TELEGRAM_BOT_TOKEN and TELEGRAM_API_URL") from None

    async def until_reachable(self) -> None:
        with suppress(BadRequest):  # a refusal is an answer too
            await persist(partial(self.call, "getMe"))

    async def call(self, method: str, **parameters: object) -> Any:  # noqa: ANN401
        held = parameters.get("timeout", 0)  # a long poll
        assert isinstance(held, int)
        try:
            return await self._bot.do_api_request(method, parameters, read_timeout=TIMEOUT_SECONDS + held)
        except InvalidToken:
            raise TokenRejectedError from None

    async def download(self, file_id: str, target: Path) -> None:
        file = await self._bot.get_file(file_id)
        await file.download_to_drive(target)


def pauses() -> Iterator[float]:
    """How long to wait after each failure in a row."""
    pause = 0.5
    while True:
        yield pause
        pause = min(pause * 2, LONGEST_PAUSE)


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


async def persist(request: Callable[[], Awaitable[T]]) -> T:
    """Repeats a request that is safe to repeat, until Telegram answers or refuses it."""
    waits = pauses()
    while True:
        try:
            return await request()
        except (InvalidToken, BadRequest):
            raise
        except RetryAfter as error:
            await asyncio.sleep(seconds_to_wait(error))
        except Conflict:
            log.error("Conflict: another program is taking this bot's updates. Stop it, or give it another token.")
            await asyncio.sleep(next(waits))
        except TelegramError as error:
            log.warning("Cannot reach Telegram (%s); trying again", describe(error))
            await asyncio.sleep(next(waits))


def describe(error: TelegramError) -> str:
    """The library appends a body that it cannot parse, which a proxy may have filled with our request."""
    return error.message.partition(". Parsing the server response")[0][:120]


class _Transport(BaseRequest):
    """aiohttp costs a fraction of httpx's time a request, and tells a failed connection from a lost answer."""

    def __init__(self, url: str) -> None:
        address = urlsplit(url)
        direct = urllib.request.proxy_bypass(address.netloc)
        self._proxy = None if direct else urllib.request.getproxies().get(address.scheme)

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        self._session = aiohttp.ClientSession(proxy=self._proxy, cookie_jar=aiohttp.DummyCookieJar())

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        if request_data is None or request_data.contains_files:
            timeout = aiohttp.ClientTimeout(total=FILE_TIMEOUT_SECONDS, connect=TIMEOUT_SECONDS)
        else:
            seconds = read_timeout if isinstance(read_timeout, float) else TIMEOUT_SECONDS
            timeout = aiohttp.ClientTimeout(sock_read=seconds, connect=TIMEOUT_SECONDS)
        form = request_data and _form(request_data)
        try:
            async with self._session.request(method, url, data=form, timeout=timeout) as response:
                status = HTTPStatus.BAD_REQUEST if response.status in HOPELESS else response.status
                return status, await response.read()
        # aiohttp's own messages may hold the URL, and so the token.
        except (aiohttp.ConnectionTimeoutError, aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError) as error:
            raise NetworkError(f"no connection: {type(error).__name__}") from None
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise ConnectionLost(type(error).__name__) from None


def _form(request_data: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request_data.json_parameters)
    for field, (name, content, media_type) in request_data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=media_type)
    return form
