"""How things look: plain functions from data to a `bot.buttons.View`, each within Telegram's limits."""
