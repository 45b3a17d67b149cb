"""What a webhook is sent."""

import hashlib
import hmac
import json
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.models import Webhook
from campaigns.sharing.copying import write_entry
from campaigns.sharing.markup import MARKDOWN
from rules.fields import Json
from rules.visibility import SeenEntry

DISCORD_LIMIT = 2000


@dataclass(frozen=True)
class Message:
    body: bytes
    headers: dict[str, str]


def message(webhook: Webhook, entry: SeenEntry | None) -> Message:
    """With no entry, it is a test."""
    discord = webhook.format == Webhook.Format.DISCORD
    body = json.dumps(_for_discord(entry) if discord else _as_json(webhook, entry)).encode()
    signature = hmac.new(webhook.secret.encode(), body, hashlib.sha256).hexdigest()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Bellpull",
        "X-Bellpull-Signature": f"sha256={signature}",
    }
    return Message(body, headers)


def _as_json(webhook: Webhook, entry: SeenEntry | None) -> Json:
    return {
        "event": "entry" if entry else "test",
        "campaign": {"id": webhook.campaign.id, "name": webhook.campaign.name},
        "entry": entry and entry.model_dump(mode="json"),
    }


def _for_discord(entry: SeenEntry | None) -> Json:
    text = write_entry(MARKDOWN, entry) if entry else _("Bellpull is connected.")
    return {"content": _fitted(text), "allowed_mentions": {"parse": []}}


def _fitted(text: str) -> str:
    """Counted in UTF-16, where an emoji is two, so that it fits however Discord counts."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * DISCORD_LIMIT:
        return text
    return units[: 2 * (DISCORD_LIMIT - 1)].decode("utf-16-le", "ignore") + "…"
