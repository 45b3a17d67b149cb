"""Work that must never hold up a roll. What is due is in the database, so a restart loses none."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, close_old_connections, connection
from django.urls import set_script_prefix

from bellpull.accounts import email
from bellpull.backups.drafts import clear_abandoned
from bellpull.http import rate_limit
from bellpull.server.listener import listen_for_ever
from campaigns.transactions import writing
from campaigns.trash import restoring
from campaigns.webhooks import delivery

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
TIDY_SECONDS = 600
AFTER_A_FAULT_SECONDS = 2
MOST_SENDERS = 8

_senders: dict[str, threading.Thread] = {}


def start() -> None:
    for errand in (_deliver_webhooks, email.send_due):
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
    """Each gets its own thread, so that a slow receiver holds up only itself."""
    for webhook_id in [key for key, thread in _senders.items() if not thread.is_alive()]:
        del _senders[webhook_id]
    for webhook_id in delivery.due().order_by("next_try_at").values_list("id", flat=True):
        if webhook_id not in _senders and len(_senders) < MOST_SENDERS:
            _senders[webhook_id] = _in_background(partial(delivery.catch_up, webhook_id))
