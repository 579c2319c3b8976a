"""Takes updates by webhook. A reverse proxy in front provides HTTPS."""

import asyncio
import hmac
import json
import logging
from functools import partial

from aiohttp import web
from telegram.error import BadRequest

from bot.config import SettingError, Webhook
from bot.delivery.api import Api, describe, persist
from bot.delivery.intake import ALLOWED_UPDATES, Intake

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


async def serve(api: Api, intake: Intake, webhook: Webhook) -> None:
    application = web.Application()
    application.router.add_post("/{path:.*}", partial(_receive, intake, webhook.secret))  # a proxy may change the path
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await _listen(runner, webhook)
        await _register(api, webhook)
        log.info("Ready: taking updates on %s:%d", webhook.host, webhook.port)
        await asyncio.Event().wait()
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, webhook: Webhook) -> None:
    try:
        await web.TCPSite(runner, webhook.host, webhook.port).start()
    except OSError as error:
        raise SettingError(f"cannot listen on WEBHOOK_LISTEN: {error.strerror}") from None


async def _register(api: Api, webhook: Webhook) -> None:
    """One connection, since updates that come over several can overtake each other."""
    settings = {"url": webhook.url, "secret_token": webhook.secret, "allowed_updates": ALLOWED_UPDATES}
    try:
        await persist(partial(api.call, "setWebhook", max_connections=1, **settings))
    except BadRequest as error:
        raise SettingError(f"Telegram rejected WEBHOOK_URL: {describe(error)}") from None


async def _receive(intake: Intake, secret: str, request: web.Request) -> web.Response:
    given = request.headers.get(SECRET_HEADER, "")
    if not hmac.compare_digest(given.encode(errors="replace"), secret.encode()):
        raise web.HTTPForbidden
    try:
        update = json.loads(await request.read())
    except (ValueError, RecursionError):
        raise web.HTTPBadRequest from None
    await intake.accept([update])
    return web.Response()
