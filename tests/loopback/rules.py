"""What the Bot API refuses, and how it reads a message."""

import re
from html import unescape

ALLOWED = {
    "getMe": "",
    "deleteWebhook": "drop_pending_updates",
    "setWebhook": "url! secret_token allowed_updates max_connections",
    "getUpdates": "offset limit timeout allowed_updates",
    "setMyCommands": "commands! scope",
    "getFile": "file_id!",
    "sendMessage": "chat_id! text! message_thread_id parse_mode link_preview_options reply_parameters reply_markup",
    "sendDocument": "chat_id! document! message_thread_id caption reply_parameters",
    "editMessageText": "chat_id! message_id! text! parse_mode link_preview_options reply_markup",
    "editMessageReplyMarkup": "chat_id! message_id! reply_markup",
    "answerCallbackQuery": "callback_query_id! text",
}
"""Each method's parameters, with ! after those that are required."""
TOKENS = re.compile(r"<(/?)(b|i|u|s|code|pre)>|(&(?:lt|gt|amp|quot);|[^<>&]+)|(.)", re.DOTALL)


class Refused(Exception):
    def __init__(self, description, status=400, **parameters):
        super().__init__(description)
        self.description, self.status, self.parameters = description, status, parameters


class Violation(Refused):
    """A refusal that a correct bot never earns."""


def require(condition, description):
    if not condition:
        raise Violation(f"Bad Request: {description}")


def units(text):
    return len(text.encode("utf-16-le")) // 2


def check_parameters(method, parameters):
    require(method in ALLOWED, f"unknown method {method}")
    names = ALLOWED[method].split()
    require(set(parameters) <= {name.rstrip("!") for name in names}, f"unknown parameter in {sorted(parameters)}")
    require(all(name[:-1] in parameters for name in names if name.endswith("!")), f"{method} lacks a parameter")


def parse_text(source, parse_mode):
    """The text as shown, and its bold parts."""
    text, bold = _parse_html(source) if parse_mode == "HTML" else (source, [])
    require(text.strip(), "message text is empty")
    require(units(text) <= 4096, "message is too long")
    require(not re.search("[\x00-\x08\x0b-\x1f]", text), "control characters would be dropped")
    return text, bold


def _parse_html(source):
    text, bold, open_tags, entities = "", [], [], 0
    for closing, tag, words, stray in TOKENS.findall(source):
        require(not stray, f"can't parse entities: stray {stray!r}")
        text += unescape(words)
        if tag and not closing:
            open_tags.append((tag, len(text)))
            entities += 1
        elif tag:
            require(open_tags and open_tags[-1][0] == tag, "can't parse entities: unmatched end tag")
            start = open_tags.pop()[1]
            bold += [text[start:]] if tag == "b" else []
    require(not open_tags, "can't parse entities: unclosed tag")
    require(entities <= 100, "entities past 100 would be dropped")
    return text, bold


def parse_keyboard(markup):
    """The buttons, as pairs of label and data."""
    rows = (markup or {}).get("inline_keyboard", [])
    buttons = [(button["text"], button["callback_data"]) for row in rows for button in row]
    require(len(buttons) <= 100 and all(0 < len(row) <= 8 for row in rows), "too many buttons")
    require(all(label.strip() and 0 < len(data.encode()) <= 64 for label, data in buttons), "BUTTON_DATA_INVALID")
    require(sum(len((label + data).encode()) for label, data in buttons) <= 9_000, "reply markup is too long")
    return buttons


def check_commands(commands):
    for command in commands:
        require(re.fullmatch("[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
        require(0 < len(command["description"]) <= 256, "command description is invalid")
