"""Hears what other servers on the same PostgreSQL have done."""

import logging
import time

from django.db import close_old_connections, connection

from bellpull import locks
from bellpull.models import Token
from campaigns.live import signals
from campaigns.live.hub import hub

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
PING_SECONDS = 15


def listen_for_ever() -> None:
    import psycopg  # It is an extra, so only a server on PostgreSQL has it.

    connected = True
    while True:
        try:
            close_old_connections()
            params = connection.get_connection_params()
            params["application_name"] = "bellpull-listener"
            with psycopg.connect(**params, autocommit=True) as line:
                # The hold that `serve` took ends when PostgreSQL restarts. This one comes back.
                line.execute("SELECT pg_advisory_lock_shared(%s)", [locks.SERVING])
                line.execute(f"LISTEN {signals.CHANNEL}")
                if not connected:
                    _make_up_for_lost_messages()
                connected = True
                hub.wake_all()
                while True:
                    for notice in line.notifies(timeout=PING_SECONDS):
                        signals.hear(notice.payload)
                    line.execute("SELECT 1")  # A connection that died in silence shows it here.
        except Exception as fault:
            if connected:
                logger.warning("Lost touch with other servers, and trying again: %s", fault)
            connected = False
            time.sleep(RETRY_SECONDS)


def _make_up_for_lost_messages() -> None:
    """Any revoked token's streams end. So do browsers', which come back if still signed in."""
    valid = {token.credential for token in Token.objects.only("id")}
    hub.hang_up(lambda credential: credential not in valid)
