"""One word of a review: its candidates, and why the bot chose as it did."""

from bot.buttons import Action, Button, View, button, in_rows
from bot.markup import chinese, marked, verbatim
from bot.scripts import target_name
from bot.shown import Shown
from bot.wording import POLARITY_MARKS, POLARITY_NAMES
from engine.analysis import Candidate, Explanation, Opinion
from storage.items import Answer

LONGEST_SENTENCE = 200
LONGEST_NAME = 14
MOST_CANDIDATES = 12
MOST_RELATED = 8
BACK = "↩️ 返回"


def word_menu(shown: Shown, opinion: Opinion, simplified: bool) -> View:
    given, where = shown.as_given(opinion), (shown.review.id, opinion.start)
    candidates = given.candidates[:MOST_CANDIDATES] if given else []
    lines = [marked(*shown.place(opinion), LONGEST_SENTENCE), verbatim(shown.line(opinion, simplified), 100)]
    if candidates:
        lines += ["", f"「{verbatim(shown.word(opinion))}」在這裡是哪個意思？"]
        lines += [f"{'●' if one.sense == opinion.sense else '○'} {_meaning(one)}" for one in candidates]
    keyboard = in_rows(
        [button(chinese(one.translation), Action.SENSE, *where, n) for n, one in enumerate(candidates)], 3
    )
    if given:
        keyboard += _other_answers(shown, opinion)
    if shown.vote_on(opinion) or not shown.private:  # a group's buttons are everyone's
        keyboard.append([button("🗑 收回我的投票", Action.WITHDRAW, *where)])
    why = [button("❓ 為什麼", Action.WHY, *where)] if given and shown.private else []
    heading = [] if shown.private else [button(f"▼ {word_name(shown, opinion, simplified)}", Action.WORD, *where)]
    return View("\n".join(lines), [heading, *keyboard, [*why, button(BACK, Action.BACK, *where)]])


def word_name(shown: Shown, opinion: Opinion, simplified: bool) -> str:
    """A group shares one keyboard, which another member may turn to another word. So there it is 綺麗（夜景）."""
    word = verbatim(shown.word(opinion), LONGEST_NAME)
    if shown.private or not opinion.target:
        return word
    return f"{word}（{verbatim(target_name(opinion.target.name, simplified), LONGEST_NAME)}）"


def glosses(opinion: Opinion) -> str:
    """For a group, where the message's text stays as it is."""
    return "；".join(_meaning(candidate) for candidate in opinion.candidates)


def why_view(shown: Shown, explanation: Explanation) -> View:
    opinion = explanation.opinion
    lines = [
        f"為什麼把「{verbatim(shown.word(opinion))}」翻成「{chinese(opinion.translation)}」？",
        marked(*shown.place(opinion), LONGEST_SENTENCE),
        "",
        "<b>候選翻譯的分數</b>",
    ]
    for candidate in opinion.candidates[:MOST_CANDIDATES]:
        association = explanation.paper_scores.get(candidate.sense)
        detail = "" if association is None else f"（關聯分數 {association:.3f}）"
        lines.append(f"{chinese(candidate.translation)}　{candidate.score:.0%}{detail}")
    if explanation.related:
        lines += ["", "<b>相關詞</b>"]
        for related in explanation.related[:MOST_RELATED]:
            meaning = f"（{chinese('、'.join(related.translations[:2]))}）" if related.translations else ""
            figures = f"距離 {related.distance}・FOA {related.foa:.3f}・權重 {related.weight:.3f}"
            lines.append(f"{verbatim(related.word, 20)}{meaning}\n　{figures}")
        lines += ["", "距離是句法上相隔幾步；FOA 是兩個詞在評論裡多常一起出現；權重越高，影響越大。"]
    return View("\n".join(lines), [[button(BACK, Action.WORD, shown.review.id, opinion.start)]])


def missed_polarity_view(word: str, translation: str, number: int) -> View:
    choices = [button(polarity_label(polarity), Action.MISSED_POLARITY, number, polarity) for polarity in (-1, 1)]
    question = f"「{verbatim(word)} → {chinese(translation)}」是好評還是負評？"
    return View(question, [choices, [button("取消", Action.CANCEL)]])


def polarity_label(polarity: int) -> str:
    return f"{POLARITY_MARKS[polarity]} {POLARITY_NAMES[polarity]}"


def answer_label(answer: Answer) -> str:
    """A vote or a decision, in a few words."""
    if answer.kind == "not-opinion":
        return "不是評價"
    parts = [chinese(answer.chosen)] if answer.chosen else []
    return " ".join(parts if answer.polarity is None else [*parts, polarity_label(answer.polarity)])


def _meaning(candidate: Candidate) -> str:
    return chinese(candidate.translation) + (f"：{chinese(candidate.gloss)}" if candidate.gloss else "")


def _other_answers(shown: Shown, opinion: Opinion) -> list[list[Button]]:
    """Each polarity button names its result, so that two taps do not flip it back."""
    where = (shown.review.id, opinion.start)
    flips = [
        button(f"{POLARITY_MARKS[polarity]} 改成{POLARITY_NAMES[polarity]}", Action.POLARITY, *where, polarity)
        for polarity in (-1, 1)
        if polarity != opinion.polarity
    ]
    typing = [button("✏️ 自己輸入翻譯", Action.TYPE, *where)] if shown.private else []
    return [typing, [*flips, button("🚫 不是評價", Action.NOT_OPINION, *where)]]
