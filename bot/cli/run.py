"""`kuchikomi run`: the Telegram bot."""

import argparse
import asyncio
import gc
import logging
import signal
import sys

from bot.config import Settings, environment, load_settings
from bot.logs import configure_logging
from engine.errors import InputError
from storage import connection

log = logging.getLogger(__name__)

SWITCH_SECONDS = 0.0005
"""While a thread analyses a file, a reply waits this long at each of its dozens of steps. Python's default is 5 ms."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Settings come from the environment or .env: TELEGRAM_BOT_TOKEN (required), ADMIN_IDS, ALLOWED_IDS, "
        "DATABASE_PATH, LOG_LEVEL, TELEGRAM_API_URL, SEND_LIMITS, WEBHOOK_URL, WEBHOOK_SECRET, WEBHOOK_LISTEN."
    )


def run(args: argparse.Namespace) -> int:
    settings = load_settings(environment())
    configure_logging(settings.log_level, settings.token)
    connection.create(settings.database_path)
    with connection.sole_use(settings.database_path):
        connection.check(settings.database_path)
        try:
            asyncio.run(_serve(settings))
        except (InputError, OSError):
            raise
        except Exception:  # Python's own traceback could show the token or a review
            log.critical("The bot stopped on an unexpected error", exc_info=True)
            return 1
    return 0


async def _serve(settings: Settings) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)

    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]  # its command line would load 5 MB

    # Imported only now, so that a wrong setting is reported at once.
    from bot.app import serve
    from engine.translator import Translator

    translator = Translator()
    gc.freeze()  # the lexicon is most of what a collection would have to walk
    sys.setswitchinterval(SWITCH_SECONDS)
    await serve(settings, translator, stop)
