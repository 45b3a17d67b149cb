"""Work that must never hold up a roll. What is due is in the database, so a restart loses none."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, close_old_connections, connection
from django.db.models import QuerySet
from django.urls import set_script_prefix

from bellpull.accounts import email
from bellpull.backups.drafts import clear_abandoned
from bellpull.http import rate_limit
from bellpull.notices import pushing
from bellpull.server.listener import listen_for_ever
from campaigns.transactions import writing
from campaigns.trash import restoring
from campaigns.webhooks import delivery

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
TIDY_SECONDS = 600
AFTER_A_FAULT_SECONDS = 2
MOST_SENDERS = 8

_webhook_senders: dict[Any, threading.Thread] = {}
_push_senders: dict[Any, threading.Thread] = {}


def start() -> None:
    for errand in (_deliver_webhooks, _push, email.send_due):
        _in_background(partial(_every, POLL_SECONDS, errand))
    _in_background(partial(_every, TIDY_SECONDS, _tidy))
    if connection.vendor == "postgresql":
        _in_background(listen_for_ever)


def _in_background(work: Callable[[], None]) -> threading.Thread:
    def run() -> None:
        set_script_prefix(settings.PATH_PREFIX)
        try:
            work()
        finally:
            connection.close()

    # A daemon, so that a slow receiver can't delay Ctrl-C.
    thread = threading.Thread(target=run, name="errand", daemon=True)
    thread.start()
    return thread


def _every(seconds: float, errand: Callable[[], None]) -> None:
    while True:
        time.sleep(seconds)
        try:
            close_old_connections()
            errand()
        except OperationalError as fault:
            logger.warning("Background work waits for the database: %s", fault)
            time.sleep(AFTER_A_FAULT_SECONDS)
        except Exception:
            logger.exception("Background work failed, and will be tried again.")
            time.sleep(AFTER_A_FAULT_SECONDS)


def _tidy() -> None:
    rate_limit.forget_old_counts()
    restoring.purge()
    clear_abandoned(settings.DATA_FOLDER)
    with writing():
        call_command("clearsessions")


def _deliver_webhooks() -> None:
    _hand_out(delivery.due().order_by("next_try_at"), delivery.catch_up, _webhook_senders)


def _push() -> None:
    pushing.schedule()
    _hand_out(pushing.due().order_by("push_at"), pushing.send, _push_senders)


def _hand_out(
    due: QuerySet[Any], send: Callable[[Any], None], senders: dict[Any, threading.Thread]
) -> None:
    """Each gets its own thread, so that a slow receiver holds up only itself."""
    for key in [key for key, thread in senders.items() if not thread.is_alive()]:
        del senders[key]
    for key in due.values_list("id", flat=True):
        if key not in senders and len(senders) < MOST_SENDERS:
            senders[key] = _in_background(partial(send, key))
