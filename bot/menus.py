"""The command menus, which /help lists too."""

from collections.abc import Iterable
from sqlite3 import Connection

from storage import outbox
from storage.outbox import Call, Lane

USER_COMMANDS = {
    "help": "使用說明與範例",
    "new": "建立評論集（例如一間飯店）",
    "done": "結束收集，看摘要",
    "summary": "看評論集的摘要",
    "collections": "列出、刪除我的評論集",
    "compare": "比較兩個以上的評論集",
    "simplified": "改用簡體中文",
    "traditional": "改用繁體中文",
    "privacy": "會保存哪些資料",
    "forget": "刪除我的所有資料",
}
GROUP_COMMANDS = {
    "translate": "翻譯你回覆的那則日文評論",
    "help": USER_COMMANDS["help"],
    "privacy": USER_COMMANDS["privacy"],
}
ADMIN_COMMANDS = {
    "queue": "審核使用者的修正",
    "decisions": "查看、修改先前的決定",
    "learn": "從已核准的修正學習（加 undo 可復原）",
    "stats": "統計",
    "export": "匯出回饋（可加 csv、狀態、起訖日期）",
    "block": "封鎖使用者",
    "unblock": "解除封鎖",
}
LANE = Lane(chat_id=0, urgent=False)
"""No chat's, so that a menu which cannot be set holds up no reply."""


def queue_menus(db: Connection, admin_ids: Iterable[int]) -> None:
    _queue(db, USER_COMMANDS, type="default")
    _queue(db, GROUP_COMMANDS, type="all_group_chats")
    for admin in admin_ids:
        queue_admin_menu(db, admin)


def queue_admin_menu(db: Connection, admin: int) -> None:
    """Telegram refuses it until the admin has written to the bot, so /start sets it again."""
    _queue(db, ADMIN_COMMANDS | USER_COMMANDS, type="chat", chat_id=admin)


def listing(commands: dict[str, str]) -> str:
    return "\n".join(f"/{command} {description}" for command, description in commands.items())


def _queue(db: Connection, commands: dict[str, str], **scope: object) -> None:
    menu = [{"command": name, "description": text} for name, text in commands.items()]
    outbox.add(db, Call(LANE, "setMyCommands", {"commands": menu, "scope": scope}), subject=f"menu {scope}")
