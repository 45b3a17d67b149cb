"""One message to one device: encrypted for it (RFC 8291), and signed by this server (RFC 8292)."""

import json
import time
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from py_vapid import Vapid02
from py_vapid.utils import b64urldecode, b64urlencode

from bellpull.models import Device, PushKey
from campaigns.transactions import writing
from campaigns.webhooks.messages import Message
from campaigns.webhooks.sending import Attempt, send
from rules.fields import Json

KEPT_SECONDS = 3 * 24 * 3600  # by the push service, for a phone that is off
SIGNED_FOR_SECONDS = 12 * 3600


def server_key() -> Vapid02:
    """Made when it is first needed."""
    kept = PushKey.objects.first()
    if kept is None:
        new = Vapid02()
        new.generate_keys()
        with writing():
            kept = PushKey.objects.get_or_create(
                id=1, defaults={"pem": new.private_pem().decode()}
            )[0]
    return Vapid02.from_pem(kept.pem.encode())


def public_key() -> str:
    """As a browser wants it, to subscribe."""
    point = server_key().public_key.public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    return str(b64urlencode(point))


def encrypted(device: Device, content: bytes) -> bytes:
    """Raises ValueError, if the device's keys are no keys."""
    secret = b64urldecode(device.auth.encode())
    if len(secret) != 16:
        raise ValueError("An authentication secret is 16 bytes.")
    sealed: bytes = http_ece.encrypt(
        content,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=b64urldecode(device.p256dh.encode()),
        auth_secret=secret,
    )
    return sealed


def push(device: Device, payload: Json) -> Attempt:
    service, key = urlsplit(device.endpoint), server_key()
    key.conf["no-strict"] = True  # Its own check of a subject refuses some real hosts.
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "exp": int(time.time()) + SIGNED_FOR_SECONDS,
        # Apple refuses localhost here.
        "sub": settings.PUBLIC_ORIGIN if settings.HTTPS else "mailto:bellpull@example.org",
    }
    headers = key.sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_SECONDS),
        "Topic": payload["tag"],  # A newer one replaces one that is still on its way.
        "Urgency": "high",
    }
    content = json.dumps(payload, ensure_ascii=False).encode()
    return send(device.endpoint, Message(encrypted(device, content), headers))
