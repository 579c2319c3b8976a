"""Help, settings and privacy."""

from bot import menus, texts, upkeep
from bot.buttons import Action, View, button
from bot.prompts import take_prompt
from bot.turn import Ending, Errand, Job, Refusal, Turn
from storage import users

SCRUB_SECONDS = 30
"""A read that takes longer than this, such as a stalled export, leaves the journal to the hourly round."""


def show_help(turn: Turn) -> None:
    if not turn.event.private:
        turn.reply(f"{texts.INTRODUCTION}\n\n{texts.GROUP_HELP}")
        return
    parts = [texts.INTRODUCTION, texts.PRIVATE_HELP, menus.listing(menus.USER_COMMANDS)]
    if turn.is_admin:
        parts.append(f"<b>管理員</b>\n{menus.listing(menus.ADMIN_COMMANDS)}")
        menus.queue_admin_menu(turn.db, turn.user.id)
        turn.lanes.add(menus.LANE)
    turn.reply("\n\n".join(parts))


def show_id(turn: Turn) -> None:
    turn.reply(texts.YOUR_ID.format(id=turn.user.id))


def choose_script(turn: Turn) -> None:
    turn.user.simplified = turn.event.command == "simplified"
    turn.save_user()
    turn.reply(texts.SCRIPT_CHOSEN[turn.user.simplified])


def cancel(turn: Turn) -> None:
    _require_private(turn)
    if take_prompt(turn) or turn.event.tap_id:
        turn.show(texts.CANCELLED)
    else:
        turn.reply(texts.STILL_COLLECTING if turn.user.collection_id else texts.NOTHING_TO_CANCEL)


def privacy(turn: Turn) -> None:
    turn.reply(texts.PRIVACY)


def ask_forget(turn: Turn) -> None:
    _require_private(turn)
    turn.reply(View(texts.ASK_FORGET, [[button("🗑 確定刪除", Action.FORGET), button("取消", Action.CANCEL)]]))


def forget(turn: Turn) -> Job:
    """Says that it is done only when the model has unlearned the user's examples and the journal is empty too."""
    _require_private(turn)
    users.forget(turn.db, turn.user.id)
    simplified = turn.user.simplified

    def confirm(turn: Turn) -> None:
        turn.user.simplified = simplified  # for this message only
        turn.show(texts.FORGOTTEN)

    async def erase_traces(errand: Errand) -> Ending:
        await upkeep.refit(errand.services)
        await errand.services.database.scrub(SCRUB_SECONDS)
        return confirm

    return erase_traces


def _require_private(turn: Turn) -> None:
    if not turn.event.private:
        raise Refusal(texts.PRIVATE_ONLY)
