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
    number: int = 0
    """In the question's buttons, so that those of an earlier question cannot answer it."""
    asked_at: int = field(default_factory=now)

    def is_answered_by(self, event: Event) -> bool:
        """A user who ignores the question and sends the next review must get its translation."""
        if event.forwarded or not event.text.strip() or self.wants == "missed polarity":
            return False
        if self.wants in ("translation", "missed translation"):
            return not KANA.search(event.text)
        return not is_plainly_review(event.text)


def is_plainly_review(text: str) -> bool:
    """Too much Japanese to be a name or a word."""
    return bool(KANA.search(text)) and (len(text) > LONGEST_ANSWER or "。" in text)


def put_prompt(turn: Turn, prompt: Prompt) -> None:
    turn.user.prompt = orjson.dumps(prompt)
    turn.save_user()


def open_prompt(turn: Turn) -> Prompt | None:
    if turn.user.prompt is None or not turn.event.private:
        return None
    prompt = Prompt(**orjson.loads(turn.user.prompt))
    return prompt if now() - prompt.asked_at < OPEN_SECONDS else None


def take_prompt(turn: Turn) -> Prompt | None:
    """A question is good for the user's next move in the private chat, and no longer."""
    prompt = open_prompt(turn)
    if turn.user.prompt and turn.event.private:
        turn.user.prompt = None
        turn.save_user()
    return prompt


def one_line(text: str) -> str | None:
    """A typed name or translation, or None if it is too long or holds what cannot be shown."""
    line = " ".join(text.split())
    fits = "\n" not in text.strip() and 0 < len(line) <= LONGEST_ANSWER
    return line if fits and line.replace("\u200d", "").isprintable() else None  # the joiner is part of some emoji
