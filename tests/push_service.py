"""A mock push service on loopback, with a browser's keys. It refuses what a real one would."""

import json
import os
import time

import http_ece
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid02
from py_vapid.utils import b64urldecode, b64urlencode

from tests.receiver import Receiver


class PushService(Receiver):
    def __init__(self):
        super().__init__()
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.delivered, self.signers = [], set()

    def subscription(self, device=""):
        point = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": b64urlencode(point), "auth": b64urlencode(self.secret)}
        return {"endpoint": f"{self.url}{device}", **keys}

    def answer(self, request, body):
        headers = request.headers
        token, _, signer = headers["Authorization"].removeprefix("vapid t=").partition(",k=")
        claims = json.loads(b64urldecode(token.split(".")[1].encode()))
        is_for_us = self.url == f"{claims['aud']}/hook" and "localhost" not in claims["sub"]
        is_current = 0 < claims["exp"] - time.time() <= 24 * 3600
        if not (Vapid02.verify(headers["Authorization"]) and is_for_us and is_current):
            return 403, {}, b""
        if len(body) > 4096:
            return 413, {}, b""
        if not int(headers["TTL"]) or headers["Content-Encoding"] != "aes128gcm":
            return 400, {}, b""
        self.signers.add(signer)
        content = http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret)
        self.delivered.append(json.loads(content))
        return 201, {}, b""
