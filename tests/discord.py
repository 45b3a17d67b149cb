"""A mock Discord channel on loopback. It refuses what Discord's documentation says it would."""

import json
import re
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from tests.receiver import Receiver


def refusal(status, code, message):
    return status, {}, json.dumps({"code": code, "message": message}).encode()


def is_well_formed(sent):
    name, mentions = sent.get("username", "Bellpull"), sent["allowed_mentions"]
    return (
        sent["content"].strip()
        and len(sent["content"].encode("utf-16-le")) <= 2 * 2000
        and 0 < len(name) <= 80
        and not re.search("(?i)discord|clyde", name)
        and len(sent.get("thread_name", "")) <= 100
        and not ("users" in mentions["parse"] and mentions.get("users"))
    )


class Discord(Receiver):
    def __init__(self):
        super().__init__()
        self.is_forum, self.ids = False, map(str, count(10**17))
        self.messages, self.threads = {}, {}  # by id

    @property
    def said(self):
        return [(each.get("username"), each["content"]) for each in self.messages.values()]

    def answer(self, request, body):
        url = urlsplit(request.path)
        query, sent = dict(parse_qsl(url.query)), json.loads(body or "{}")
        thread = query.get("thread_id")
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", request.headers["User-Agent"]):
            return 403, {}, b""
        if thread and thread not in self.threads:
            return refusal(400, 10003, "Unknown Channel")
        if request.command != "DELETE" and not is_well_formed(sent):
            return refusal(400, 50035, "Invalid Form Body")
        if request.command == "POST":
            return self._execute(sent, thread, waits=query.get("wait") == "true")
        message_id = url.path.removeprefix("/hook/messages/")
        if self.messages.get(message_id, {}).get("thread", "") != thread:
            return refusal(404, 10008, "Unknown Message")
        if request.command == "DELETE":
            del self.messages[message_id]
            return 204, {}, b""
        self.messages[message_id]["content"] = sent["content"]
        return 200, {}, b"{}"

    def _execute(self, sent, thread, waits):
        if "thread_name" in sent:
            if thread or not self.is_forum:
                return refusal(400, 220002 if thread else 220003, "No thread can be made here")
            self.threads[thread := next(self.ids)] = sent["thread_name"]
        elif self.is_forum and not thread:
            return refusal(400, 220001, "A forum channel needs a thread")
        self.messages[message_id := next(self.ids)] = sent | {"thread": thread}
        made = json.dumps({"id": message_id, "channel_id": thread or "1"} | sent).encode()
        return (200, {}, made) if waits else (204, {}, b"")
