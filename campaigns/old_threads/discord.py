"""A channel, as DiscordChatExporter writes it in JSON. It is read a message at a time."""

import codecs
import json
from collections.abc import Iterator
from io import BytesIO
from types import SimpleNamespace
from typing import Any

import ijson
from django.utils.translation import gettext as _
from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from campaigns.old_threads.posts import OldPost, Page
from campaigns.text.marks import link
from rules.errors import Invalid

SPOKEN = ("Default", "Reply", "20", "23")  # The last two are bots' answers to commands.


class _Author(BaseModel):
    name: str
    nickname: str | None = None


class _Attachment(BaseModel):
    url: str = ""
    name: str = Field("", alias="fileName")


class _EmbedField(BaseModel):
    name: str = ""
    value: str = ""


class _Embed(BaseModel):
    title: str | None = None
    url: str | None = None
    description: str | None = None
    fields: list[_EmbedField] = []


class _Reference(BaseModel):
    message: int | None = Field(None, alias="messageId")


class _Message(BaseModel):
    id: int
    type: str = "Default"
    timestamp: AwareDatetime
    content: str = ""
    author: _Author
    attachments: list[_Attachment] = []
    embeds: list[_Embed] = []
    reference: _Reference | None = None

    def as_post(self) -> OldPost:
        parts = [self.content]
        # One with an address only previews a link. The others are how bots speak, and roll.
        for embed in (each for each in self.embeds if not each.url):
            parts += [(embed.title and f"**{embed.title}**") or "", embed.description or ""]
            parts += (f"**{each.name}:** {each.value}" for each in embed.fields)
        parts += (link(each.name, each.url) for each in self.attachments)
        author, reply_to = (
            self.author.nickname or self.author.name,
            self.reference.message if self.reference else None,
        )
        return OldPost(self.id, author, self.timestamp, "\n".join(filter(None, parts)), reply_to)


def read_channel(content: bytes, encoding: str, most_posts: int) -> Page:
    def items(prefix: str) -> Iterator[Any]:
        source = codecs.EncodedFile(BytesIO(content), "utf-8", encoding, "replace")
        # Given `readinto` too, ijson would go round the decoding.
        yield from ijson.items(SimpleNamespace(read=source.read), prefix, use_float=True)

    page, number = Page(), 0
    try:
        for given in items("messages.item"):
            number += 1
            message = _Message.model_validate(given)
            if message.type in SPOKEN:
                page.posts.append(message.as_post())
            else:
                page.notices += 1
            if len(page.posts) > most_posts:
                break
        page.title = str(next(items("channel.name"), None) or "")
    except ValidationError as fault:
        said = _("Message %(number)d has no proper “%(field)s”.")
        field = ".".join(map(str, fault.errors()[0]["loc"]))
        raise Invalid(said % {"number": number, "field": field}) from None
    except (ijson.JSONError, UnicodeError):
        raise _not_json(content.decode(encoding, "replace")) from None
    if not number:
        raise Invalid(_("There are no “messages” here, as DiscordChatExporter's JSON has."))
    return page


def _not_json(text: str) -> Invalid:
    """Only this reader says on which line."""
    try:
        json.loads(text, object_pairs_hook=lambda pairs: None)
    except json.JSONDecodeError as fault:
        message = _("Line %(line)d is not valid JSON: %(fault)s.")
        return Invalid(message % {"line": fault.lineno, "fault": fault.msg})
    except (ValueError, RecursionError):
        pass
    return Invalid(_("This is not valid JSON."))
