"""Votes and decisions as rows that stand alone, for export."""

import calendar
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from sqlite3 import Connection
from typing import Any

from storage import users

STATUSES = ("pending", "reviewed", "approved", "rejected")
FIELDS = (
    *("text", "start", "end", "word", "kind", "sense", "predicted", "chosen", "predicted_polarity", "polarity"),
    *("status", "confirmation", "blocked", "user", "created_at", "data_version"),
)
DAY = 24 * 3600

WANTED = "coalesce(status = :status, 1) AND created_at >= :since AND created_at < :before"
TIME = "strftime('%Y-%m-%dT%H:%M:%SZ', created_at, 'unixepoch')"
ROWS = f"""
    SELECT text, start, "end", word, kind, sense, votes.predicted, chosen, votes.predicted_polarity, polarity,
        status, confirmation, user_id IN blocks, user_id, {TIME}, data_version
    FROM votes CROSS JOIN items ON items.id = item_id WHERE {WANTED}
    UNION ALL
    SELECT text, start, "end", word, kind, sense, predicted, chosen, predicted_polarity, polarity,
        status, 0, 0, admin_id, {TIME}, (SELECT data_version FROM votes WHERE item_id = items.id)
    FROM decisions CROSS JOIN items ON items.id = item_id WHERE current AND {WANTED}"""


@dataclass(frozen=True, slots=True)
class Filter:
    """Days are UTC's, and both ends are included."""

    status: str | None = None
    since: date | None = None
    until: date | None = None


def rows(db: Connection, wanted: Filter) -> Iterator[dict[str, Any]]:
    """Votes and then decisions, each oldest first, from one snapshot. Users appear only as pseudonyms."""
    pseudonym = cache(users.pseudonyms(db))
    since, until = (calendar.timegm(day.timetuple()) for day in (wanted.since or date.min, wanted.until or date.max))
    for values in db.execute(ROWS, {"status": wanted.status, "since": since, "before": until + DAY}):
        row = dict(zip(FIELDS, values, strict=True))
        row["confirmation"], row["blocked"] = bool(row["confirmation"]), bool(row["blocked"])
        row["user"] = row["user"] and pseudonym(row["user"])
        yield row
