"""Tells the hubs of every server. Nothing is said unless the transaction commits."""

from django.db import connection, transaction

from campaigns.live.hub import hub

CHANNEL = "bellpull"


def wake(campaign_id: str) -> None:
    _broadcast(f"wake {campaign_id}")


def hang_up(credential: str) -> None:
    _broadcast(f"hang-up {credential}")


def hear(message: str) -> None:
    verb, _space, subject = message.partition(" ")
    if verb == "wake":
        hub.wake(subject)
    elif verb == "hang-up":
        hub.hang_up(lambda credential: credential == subject)


def _broadcast(message: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, message])
    # This server's own viewers don't wait for the echo, or depend on it.
    transaction.on_commit(lambda: hear(message))
