"""Brings a Discord channel into step with the log, one request at a time.

Each request's result is kept, so after a failure or a restart it goes on where it was.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import sha256

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from campaigns.live.events import amended_by
from campaigns.log.batches import read_run
from campaigns.models import DiscordMessage, Webhook
from campaigns.sharing.public import outside_view
from campaigns.transactions import writing
from campaigns.webhooks.discord.faces import avatar_of
from campaigns.webhooks.discord.pings import PING, to_ping
from campaigns.webhooks.discord.writing import fitted, messages_of, name_of
from campaigns.webhooks.messages import Message, signed
from campaigns.webhooks.sending import Attempt
from rules.campaign import Scene
from rules.common.requests import remind
from rules.fields import Json
from rules.log import LogEntry
from rules.people import ANY_MEMBER
from rules.visibility import SeenEntry, see_entry

LONGEST_THREAD_NAME = 100
MIRRORED = ("edit-post", "delete-post")  # The message itself changes, so these need none.
# Discord's own codes.
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
NEEDS_A_THREAD, NOT_A_FORUM = 220001, 220003


@dataclass
class Step:
    """With no `content`, it deletes the message."""

    webhook: Webhook
    row: DiscordMessage | None  # None for a test, which is not kept
    content: Json | None
    scene: str = ""

    @property
    def is_new(self) -> bool:
        return self.row is None or self.row.pk is None

    @property
    def thread(self) -> str:
        if self.row and not self.is_new:
            return self.row.thread_id
        return self.webhook.scene_threads.get(self.scene, "") if self.webhook.threads else ""

    @property
    def address(self) -> str:
        url = httpx.URL(self.webhook.url)
        if self.row and not self.is_new:
            url = url.copy_with(path=f"{url.path.rstrip('/')}/messages/{self.row.message_id}")
        else:
            url = url.copy_set_param("wait", "true")  # or a message that isn't saved gives no error
        return str(url.copy_set_param("thread_id", self.thread) if self.thread else url)

    @property
    def starts_a_thread(self) -> bool:
        has_its_own = "thread_id" in httpx.URL(self.webhook.url).params
        return self.is_new and self.webhook.threads and not (self.thread or has_its_own)

    @property
    def message(self) -> Message:
        content: Json = {"allowed_mentions": {"parse": []}, **(self.content or {})}
        if self.starts_a_thread:
            scene = outside_view(self.webhook.campaign).play.find(Scene, self.scene)
            name = scene.name if scene and not scene.is_secret else self.webhook.campaign.name
            content["thread_name"] = fitted(name, LONGEST_THREAD_NAME)
        agent = f"DiscordBot ({settings.PUBLIC_ORIGIN or 'http://localhost'}, {settings.VERSION})"
        written = replace(signed(self.webhook, content, agent), needs_the_answer=True)
        if self.content is None:
            return replace(written, method="DELETE", body=b"", headers={"User-Agent": agent})
        return written if self.is_new else replace(written, method="PATCH")

    def settle(self, attempt: Attempt) -> Attempt:
        """Keeps what came of it. What is left to do after no fault is for the next step."""
        webhook, code = self.webhook, attempt.answer.get("code")
        with writing():
            if not attempt.fault:
                self._keep(attempt.answer)
            elif not self.is_new and code in (UNKNOWN_MESSAGE, UNKNOWN_CHANNEL):
                self._keep({}, is_gone=True)  # Someone deleted it there.
            elif code == UNKNOWN_CHANNEL and self.thread:
                del webhook.scene_threads[self.scene]
            elif code == (NOT_A_FORUM if self.starts_a_thread else NEEDS_A_THREAD) and self.is_new:
                if webhook.threads == (code == NEEDS_A_THREAD):
                    return _explained(attempt)
                webhook.threads = code == NEEDS_A_THREAD
            else:
                return _explained(attempt)
            changed = {"threads": webhook.threads, "scene_threads": webhook.scene_threads}
            Webhook.objects.filter(id=webhook.id).update(**changed)
        return Attempt(status=attempt.status)

    def _keep(self, answer: Json, *, is_gone: bool = False) -> None:
        if self.starts_a_thread and (thread := _id(answer.get("channel_id"))):
            self.webhook.scene_threads[self.scene] = thread
        if self.row is None or not Webhook.objects.filter(id=self.webhook.id).exists():
            return
        if self.content is None:
            self.row.delete()
            return
        if self.is_new:
            self.row.thread_id, self.row.message_id = self.thread, _id(answer.get("id"))
        self.row.message_id = "" if is_gone else self.row.message_id
        self.row.digest = _digest(self.content["content"])
        self.row.save()


def greeting(webhook: Webhook) -> Step:
    return Step(webhook, None, {"content": _("Bellpull is connected.")})


def next_step(webhook: Webhook, entry: LogEntry) -> Step | None:
    """`entry` may be a secret. It then matters only if it took an open one out of sight."""
    return next(_steps(webhook, entry), None)


def _steps(webhook: Webhook, entry: LogEntry) -> Iterator[Step]:
    amended = webhook.messages.filter(seq__in=amended_by(entry)).exclude(message_id="")
    seqs = sorted(set(amended.values_list("seq", flat=True)))
    for seq in seqs:
        found = read_run(webhook.campaign.entries.filter(seq=seq), 1, history=False).entries
        yield from _mirror(webhook, seq, see_entry(found[0], ANY_MEMBER))
    seen = see_entry(entry, ANY_MEMBER)
    if seen is None or seen.quiet or entry.action in MIRRORED:
        return
    # The table folds a request or a quiet round away, but a channel has nowhere else to show one.
    is_wanted = seen.action == "request-roll" or ("/" in seen.action and "\n" in seen.text)
    if webhook.bookkeeping or is_wanted or not seen.bookkeeping:
        yield from _mirror(webhook, entry.seq, seen)
    if not (entry.changes or entry.action in ("post", remind.name)):
        return  # A roll that changes nothing begins nobody's turn.
    is_pinged = webhook.messages.filter(seq=entry.seq, part=PING).exists()
    if not (is_pinged or seen.undone) and (turns := to_ping(webhook, seen)):
        people = sorted(set(turns.values()))
        text = _("Your turn, %(people)s.") % {"people": " ".join(f"<@{each}>" for each in people)}
        if settings.PUBLIC_ORIGIN:
            # In brackets, so that Discord shows no preview of the sign-in page.
            text += f" <{settings.PUBLIC_ORIGIN}{webhook.campaign.get_absolute_url()}>"
        content = {"content": text, "allowed_mentions": {"parse": [], "users": people}}
        row = DiscordMessage(webhook=webhook, seq=entry.seq, part=PING, turns=list(turns))
        yield Step(webhook, row, content, seen.scene or "")


def _mirror(webhook: Webhook, seq: int, seen: SeenEntry | None) -> Iterator[Step]:
    rows = {row.part: row for row in webhook.messages.filter(seq=seq).exclude(part=PING)}
    for part, text in enumerate(messages_of(seen) if seen else ()):
        assert seen is not None
        row = rows.pop(part, None)
        if row is None:
            speaker = {"username": name_of(seen), "avatar_url": avatar_of(webhook, seen)}
            content = {"content": text} | {name: each for name, each in speaker.items() if each}
            row = DiscordMessage(webhook=webhook, seq=seq, part=part)
            yield Step(webhook, row, content, seen.scene or "")
        elif row.message_id and row.digest != _digest(text):
            yield Step(webhook, row, {"content": text})
    yield from (Step(webhook, row, None) for row in rows.values() if row.message_id)


def _explained(attempt: Attempt) -> Attempt:
    said = attempt.answer.get("message")
    words = "".join(filter(str.isprintable, said[:200])) if isinstance(said, str) else ""
    fault = _("%(fault)s Discord says: %(words)s") % {"fault": attempt.fault, "words": words}
    # Discord restricts whoever keeps calling a webhook that is gone.
    return replace(
        attempt, fault=fault if words else attempt.fault, is_dead=attempt.status in (401, 403, 404)
    )


def _id(given: object) -> str:
    return given if isinstance(given, str) and re.fullmatch("[0-9]{1,20}", given) else ""


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
