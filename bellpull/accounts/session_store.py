"""Django's own store of sign-ins, with the query that every page makes prepared."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models.prepared import Prepared


@Prepared
def _stored(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


class SessionStore(db.SessionStore):  # Its name salts what is stored, so it must stay.
    def _get_session_from_db(self) -> Session | None:
        found = _stored.first(self.session_key or "")
        if found and found.expire_date > timezone.now():
            return found
        self._session_key = None
        return None
