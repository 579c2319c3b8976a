"""The admins' queue: one item at a time, with every answer one tap away."""

import hashlib
from collections.abc import Callable, Sequence

from bot.buttons import Action, Button, View, button, in_rows, pager
from bot.markup import chinese, marked, verbatim
from bot.views.word import MOST_CANDIDATES, answer_label, polarity_label
from storage.decisions import Decision
from storage.items import Answer, Item
from storage.votes import Tally

LONGEST_SENTENCE = 400
MOST_ANSWERS = 8
MOST_VOTERS = 20
DECISIONS_A_PAGE = 10
COUNTED_UP_TO = 10_000
KIND_NOTES = {"typed": "（自行輸入）", "missed": "（漏掉的詞）"}
VERDICTS = {"approved": "已核准", "rejected": "已駁回"}


def fingerprints(item: Item, tallies: Sequence[Tally], decision: Decision | None) -> dict[Answer, int]:
    """What stands for each answer in a button. All change when an answer comes or goes, or the decision changes."""
    voted = [tally.answer for tally in tallies]
    state = _digest(repr((sorted(repr(tuple(answer)) for answer in voted), decision and decision.id)))
    answers = [*voted, *alternatives(item), *([decision.answer] if decision else [])]
    return {answer: _digest(repr((state, *answer))) for answer in answers}


def alternatives(item: Item) -> list[Answer]:
    """What an admin can answer even if nobody voted for it."""
    if item.question == "polarity":
        return [Answer("polarity", polarity=polarity) for polarity in (-1, 1, 0)]
    senses = [Answer("sense", sense, translation) for sense, translation in item.occurrence.candidates]
    return [*senses[:MOST_CANDIDATES], Answer("not-opinion")]


def item_card(item: Item, tallies: Sequence[Tally], decision: Decision | None, waiting: int) -> View:
    numbers, unlisted = fingerprints(item, tallies, decision), len(tallies) - MOST_ANSWERS
    tallies = tallies[:MOST_ANSWERS]
    count = f"{COUNTED_UP_TO:,} 項以上" if waiting >= COUNTED_UP_TO else f"{waiting:,} 項"
    lines = [f"📝 待審核：{count}", "", marked(*item.occurrence[:3], LONGEST_SENTENCE), "", _prediction(item)]
    for answer, votes, confirmation in tallies:
        note = "（確認）" if confirmation else KIND_NOTES.get(answer.kind, "")
        lines.append(f"・{answer_label(answer)}{note}：{votes:,} 票")
    if unlisted > 0:
        lines.append(f"・另有 {unlisted:,} 種票數較少的答案")
    if any(tally.answer.kind == "typed" for tally in tallies):
        word = verbatim(item.occurrence.word)
        lines += ["", f"自行輸入的翻譯會學成「{word}」本身的意思，也用在別的句子，所以不該含這一句的否定或語氣。"]
    if decision:
        lines += ["", f"目前的決定：{verdict(decision)}"]
    return View("\n".join(lines), _choices(item, tallies, decision, numbers))


def verdict(decision: Decision) -> str:
    return f"{VERDICTS[decision.status]}「{verbatim(decision.word, 14)} → {answer_label(decision.answer)}」"


def end_of_queue(skipped: int) -> View:
    return View("後面沒有了。略過的項目還在，用 /queue 可以從頭再看。" if skipped else "沒有待審核的項目。")


def after_decision(decision: Decision, following: View) -> View:
    amend = button("↩️ 修改上一個決定", Action.ITEM, decision.item_id)
    return View(f"{verdict(decision)}\n\n{following.text}", [*following.keyboard, [amend]])


def decision_list(decisions: Sequence[Decision], page: int) -> View:
    """Takes one decision more than a page holds, if there is one."""
    if not decisions:
        return View("還沒有任何決定。")
    keyboard = [[button(verdict(one), Action.ITEM, one.item_id)] for one in decisions[:DECISIONS_A_PAGE]]
    pages = page + 1 + (len(decisions) > DECISIONS_A_PAGE)
    return View("最近的決定。點一個來修改：", [*keyboard, pager(page, pages, Action.DECISIONS)])


def voter_list(item: Item, voters: Sequence[tuple[int, Answer]], pseudonym: Callable[[int], str]) -> View:
    keyboard = [
        [button(f"🚫 {pseudonym(user_id)}：{answer_label(answer)}", Action.BLOCK, item.id, user_id)]
        for user_id, answer in voters[:MOST_VOTERS]
    ]
    text = f"{marked(*item.occurrence[:3], LONGEST_SENTENCE)}\n\n要封鎖誰？他所有的票都會不再計入。"
    return View(text, [*keyboard, [button("↩️ 返回", Action.ITEM, item.id)]])


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest())


def _prediction(item: Item) -> str:
    occurrence = item.occurrence
    word = verbatim(occurrence.word)
    if occurrence.predicted is None:
        return f"機器人沒有找到「{word}」"
    polarity = polarity_label(occurrence.predicted_polarity or 0)
    return f"機器人：{word} → {chinese(occurrence.predicted)} {polarity}（把握度 {occurrence.confidence:.0%}）"


def _choices(
    item: Item, tallies: Sequence[Tally], decision: Decision | None, numbers: dict[Answer, int]
) -> list[list[Button]]:
    def choice(label: str, action: Action, answer: Answer) -> Button:
        return button(label, action, item.id, numbers[answer])

    voted = [tally.answer for tally in tallies] or ([decision.answer] if decision else [])
    approvals = [[choice(f"✅ 核准：{answer_label(answer)}", Action.APPROVE, answer)] for answer in voted]
    others = [
        choice(f"改選：{answer_label(one)}", Action.APPROVE, one) for one in alternatives(item) if one not in voted
    ]
    if decision and decision.status == "approved":
        closing = [choice("❌ 改為駁回", Action.REJECT, decision.answer)]
    else:
        corrections = [tally.answer for tally in tallies if not tally.confirmation]
        closing = [choice("❌ 駁回", Action.REJECT, answer) for answer in (corrections or voted)[:1]]
    keep = [choice("👌 維持目前的決定", Action.KEEP, decision.answer)] if decision else []
    block = [button("🚫 封鎖投票者…", Action.VOTERS, item.id)] if tallies else []
    return [keep, *approvals, *in_rows(others, 2), [*closing, button("⏭ 略過", Action.SKIP, item.id)], block]
