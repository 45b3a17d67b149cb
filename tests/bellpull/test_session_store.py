import pytest
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from bellpull.accounts.session_store import SessionStore


@pytest.mark.django_db
def test_it_reads_what_djangos_own_store_wrote_until_that_expires():
    theirs = db.SessionStore()
    theirs["tea"] = "Assam"
    theirs.save()
    assert SessionStore(theirs.session_key)["tea"] == "Assam"
    Session.objects.update(expire_date=timezone.now())
    for key in (theirs.session_key, "a-key-that-was-never-given"):
        ours = SessionStore(key)
        assert (ours.load(), ours.session_key) == ({}, None)
