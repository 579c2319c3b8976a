"""Carries updates in and replies out, through the database, so that a crash loses neither.

    Telegram → polling or webhook → intake → inbox → dispatcher → handler → outbox → sender → Telegram

A handler's changes, its replies and the mark that its update is done are one transaction. python-telegram-bot's
`Application` cannot offer that: it confirms updates while they are only in memory, and its handlers send as they go.
"""
