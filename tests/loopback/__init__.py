"""A strict stand-in for Telegram on 127.0.0.1, and people to talk to the bot through it."""
