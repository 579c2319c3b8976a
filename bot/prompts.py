"""What the bot has asked a user to type. It is stored with the user, so it outlives a restart."""

from dataclasses import dataclass, field
from typing import Literal

import orjson

from bot.events import Event
from bot.scripts import KANA
from bot.turn import Turn
from storage.connection import now

OPEN_SECONDS = 15 * 60
LONGEST_ANSWER = 40


@dataclass(frozen=True, slots=True)
class Prompt:
    wants: Literal["name", "translation", "missed word", "missed translation", "missed polarity"]
    review_id: int = 0
    message_id: int | None = None
    """The reply that shows the review."""
    start: int = 0
    end: int = 0
    translation: str = ""
    asked_at: int = field(default_factory=now)

    def is_answered_by(self, event: Event) -> bool:
        """A user who ignores the question and sends the next review must get its translation."""
        if event.forwarded or event.edited or not event.text.strip() or self.wants == "missed polarity":
            return False
        if self.wants in ("translation", "missed translation"):
            return not KANA.search(event.text)
        return not (KANA.search(event.text) and (len(event.text) > LONGEST_ANSWER or "。" in event.text))


def put_prompt(turn: Turn, prompt: Prompt) -> None:
    turn.user.prompt = orjson.dumps(prompt)
    turn.save_user()


def take_prompt(turn: Turn) -> Prompt | None:
    """A question is good for the user's next move in the private chat, and no longer."""
    if turn.user.prompt is None or not turn.event.private:
        return None
    prompt = Prompt(**orjson.loads(turn.user.prompt))
    turn.user.prompt = None
    turn.save_user()
    return prompt if now() - prompt.asked_at < OPEN_SECONDS else None


def one_line(text: str) -> str | None:
    """A typed name or translation, or None if it is too long or holds what cannot be shown."""
    line = " ".join(text.split())
    fits = "\n" not in text.strip() and 0 < len(line) <= LONGEST_ANSWER
    return line if fits and line.replace("\u200d", "").isprintable() else None  # the joiner is part of some emoji
