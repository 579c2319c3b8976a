"""The baseline for the bot, which only says each message back: python -m benchmarks.speed.echo URL TOKEN AT_ONCE"""

import sys

from telegram import Update
from telegram.ext import Application, ContextTypes, MessageHandler, filters


async def echo(update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
    assert update.message and update.message.text
    await update.message.reply_text(update.message.text)


def main(url: str, token: str, at_once: str) -> None:
    application = Application.builder().token(token).base_url(f"{url}/bot").concurrent_updates(int(at_once)).build()
    application.add_handler(MessageHandler(filters.TEXT, echo))
    application.run_polling(allowed_updates=["message"])


if __name__ == "__main__":
    main(*sys.argv[1:])
