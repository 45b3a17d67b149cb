"""Tells the hubs of every server. Nothing is said unless the transaction commits."""

from django.db import connection, transaction

from campaigns.live.hub import hub
from rules.log import LogEntry

CHANNEL = "bellpull"


def wake(campaign_id: str, entry: LogEntry | None = None, **signal: object) -> None:
    _tell_other_servers(f"wake {campaign_id}")
    transaction.on_commit(lambda: hub.wake(campaign_id, entry))


def hang_up(credential: str) -> None:
    message = f"hang-up {credential}"
    _tell_other_servers(message)
    transaction.on_commit(lambda: hear(message))


def hear(message: str) -> None:
    verb, _space, subject = message.partition(" ")
    if verb == "wake":
        hub.wake(subject)
    elif verb == "hang-up":
        hub.hang_up(lambda credential: credential == subject)


def _tell_other_servers(message: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, message])
