"""What the bot does with each command, message and tap. `bot.turn` says how handlers run."""
