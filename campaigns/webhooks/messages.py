"""What a webhook is sent."""

import hashlib
import hmac
import json
from dataclasses import dataclass

from campaigns.models import Webhook
from rules.fields import Json
from rules.visibility import SeenEntry


@dataclass(frozen=True)
class Message:
    body: bytes
    headers: dict[str, str]
    method: str = "POST"
    needs_the_answer: bool = False


def message(webhook: Webhook, entry: SeenEntry | None) -> Message:
    """With no entry, it is a test."""
    content = {
        "event": "entry" if entry else "test",
        "campaign": {"id": webhook.campaign.id, "name": webhook.campaign.name},
        "entry": entry and entry.model_dump(mode="json"),
    }
    return signed(webhook, content)


def signed(webhook: Webhook, content: Json, agent: str = "Bellpull") -> Message:
    body = json.dumps(content).encode()
    signature = hmac.new(webhook.secret.encode(), body, hashlib.sha256).hexdigest()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": agent,
        "X-Bellpull-Signature": f"sha256={signature}",
    }
    return Message(body, headers)
