"""Puts the bot together, starts it and stops it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager

from bot import memory, menus, upkeep
from bot.config import Settings
from bot.delivery.api import Api
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.intake import Intake
from bot.delivery.polling import poll
from bot.delivery.sender import Sender
from bot.delivery.spool import Spool
from bot.lookahead import Lookahead
from bot.routes import route
from bot.teaching import LiveTranslator
from bot.turn import Services
from bot.workshop import Workshop
from engine.translator import Translator
from storage.connection import skip_lost_ids
from storage.database import Database

log = logging.getLogger(__name__)


async def serve(settings: Settings, translator: Translator, stop: asyncio.Event) -> None:
    """Runs until `stop` is set, or until a fault that trying again cannot mend, which it raises."""
    async with (
        Database(settings.database_path) as database,
        Api(settings.token, settings.api_url) as api,
        _first_fault(),
        asyncio.TaskGroup() as tasks,
    ):
        spool = Spool(settings.database_path)
        sender = Sender(tasks, api, database, spool, settings.send_limits)
        live = LiveTranslator(translator)
        services = Services(settings, database, live, api, sender, spool, Workshop(database, live), Lookahead())
        dispatcher = Dispatcher(tasks, services, route)
        database.on_trouble = upkeep.Alarm(tasks, services)

        receiving = tasks.create_task(_start(services, dispatcher))
        await stop.wait()
        receiving.cancel()
        await dispatcher.close()
        await sender.close()
    log.info("Stopped")


async def _start(services: Services, dispatcher: Dispatcher) -> None:
    me = await services.api.identity()
    log.info("Signed in as @%s", me.username)
    await services.database.write(skip_lost_ids)
    await upkeep.tidy(services)
    await upkeep.refit(services)
    await services.database.write(menus.queue_menus, services.settings.admin_ids)
    await services.sender.resume()
    await dispatcher.resume()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(upkeep.keep_tidy(services))
        tasks.create_task(upkeep.keep_fitted(services))
        tasks.create_task(memory.keep_level())
        tasks.create_task(_receive(services, Intake(services.database, me, dispatcher.lanes.wake)))


def _receive(services: Services, intake: Intake) -> Coroutine[None, None, None]:
    if services.settings.webhook is None:
        return poll(services.api, intake)
    from bot.delivery import webhook  # a web server is memory that polling does without

    return webhook.serve(services.api, intake, services.settings.webhook)


@asynccontextmanager
async def _first_fault() -> AsyncIterator[None]:
    """Unwraps what a task group raises, so that the command line can say it in one line."""
    try:
        yield
    except ExceptionGroup as group:
        fault: Exception = group
        while isinstance(fault, ExceptionGroup):
            fault = fault.exceptions[0]
        raise fault from fault.__cause__
