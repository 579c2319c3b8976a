"""The command line spreads its reviews as the bot does."""

from bot.cores import Review, spread

__all__ = ["Review", "spread"]
