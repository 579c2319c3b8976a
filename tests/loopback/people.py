"""Users as Telegram presents them to a bot."""

import time

from tests.loopback.server import ME

NAME = "Secretname"
"""Every user and chat has it, so that a test can look for it where no name belongs."""


class Person:
    """Methods that start with `post` return at once. The others wait until the bot has nothing left to do."""

    def __init__(self, telegram, settle, user_id, group_id=None, topic=None):
        self.telegram, self.settle, self.id, self.topic = telegram, settle, user_id, topic
        self.user = {"id": user_id, "is_bot": False, "first_name": NAME, "username": f"{NAME}{user_id}"}
        private = {"id": user_id, "type": "private", "first_name": NAME}
        self.chat = {"id": group_id, "type": "supergroup", "title": NAME} if group_id else private

    @property
    def received(self):
        return self.telegram.chats[self.chat["id"]]

    def message(self, text=None, **fields):
        message = {"message_id": next(self.telegram.ids), "date": int(time.time()), "from": self.user}
        message |= {"chat": self.chat} | ({"text": text} if text else {}) | self._in_topic()
        return message | fields

    def post(self, text=None, **fields):
        return self.telegram.push({"message": self.message(text, **fields)})

    def post_file(self, name, content, **document):
        file_id = f"file{next(self.telegram.ids)}"
        self.telegram.files[file_id] = content
        return self.post(document={"file_id": file_id, "file_name": name, "file_size": len(content)} | document)

    def post_tap(self, message, data, date=1):
        """A `date` of 0 is a message that the bot can no longer reach."""
        tapped = {"message_id": message.id, "date": date, "chat": self.chat, "from": ME} | self._in_topic()
        tap = {"id": str(next(self.telegram.ids)), "from": self.user, "chat_instance": "1", "message": tapped}
        return self.telegram.push({"callback_query": tap | {"data": data}})

    async def replies(self):
        """What arrives between now and the moment when the bot falls idle."""
        before = len(self.received)
        await self.settle()
        return self.received[before:]

    async def send(self, text=None, **fields):
        """The one reply."""
        self.post(text, **fields)
        (reply,) = await self.replies()
        return reply

    async def upload(self, name, content, **document):
        self.post_file(name, content, **document)
        return await self.replies()

    async def tap(self, message, *labels):
        """Taps these buttons one after another, and returns the last toast."""
        for label in labels:
            toast = await self.tap_data(message, message.data(label))
        return toast

    async def tap_data(self, message, data, date=1):
        update = self.post_tap(message, data, date)
        await self.settle()
        return self.telegram.answers.get(update["callback_query"]["id"])

    def _in_topic(self):
        return {"message_thread_id": self.topic, "is_topic_message": True} if self.topic else {}
