"""The two ways in: Telegram and the terminal."""
