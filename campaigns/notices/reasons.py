"""What a member should be told of. Push and email both take it from here."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import urlencode

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.models import Membership
from campaigns.models.log import EntryQuerySet
from campaigns.play.access import Seat
from campaigns.play.prompts import waiting_on
from campaigns.scenes.turns import your_turn
from rules.common.requests import remind
from rules.preparing.next_session import upcoming
from rules.records import Prompt

NEAR = timedelta(hours=1)


class Reason(models.TextChoices):
    WAITING = "waiting", gettext_lazy("Something waits on me")
    MENTION = "mention", gettext_lazy("A mention, a whisper or a handout is for me")
    REPLY = "reply", gettext_lazy("It is my turn to write")
    SESSION = "session", gettext_lazy("A session is near")


@dataclass(frozen=True)
class Notice:
    reason: Reason
    key: str  # Nobody is told of the same one twice.
    text: str
    path: str
    due: datetime | None = None


def notices_for(membership: Membership, *, near: timedelta = NEAR) -> list[Notice]:
    """From their own seat, so it says only what they would see on the page. Newest first."""
    seat = Seat.of(membership)
    found = [*_waiting(seat), *_in_the_story(seat), *_session(seat, near)]
    return [each for each in found if each.reason not in membership.muted]


def next_reminder(membership: Membership) -> datetime | None:
    """When there will be something to tell, even if nothing more happens."""
    planned = upcoming(Seat.of(membership).play)
    return planned.at - NEAR if planned and planned.at - NEAR > timezone.now() else None


def key_of(prompt: Prompt) -> str:
    return f"{prompt.kind}:{prompt.turn or prompt.entry}:{prompt.character}"


def turn_to_write(posts: EntryQuerySet, scene: str | None, account: str) -> str:
    """It is one turn until they write, however many others do."""
    own = posts.filter(scene=scene, by=account, action="post").order_by("-seq")
    return f"reply:{scene}:{own.values_list('seq', flat=True).first()}"


def _waiting(seat: Seat) -> list[Notice]:
    prompts = sorted(waiting_on(seat), key=lambda each: -(each.entry or 0))
    reminders = seat.campaign.entries.filter(action=remind.name, result__account=seat.actor.id)
    reminded = reminders.order_by("-seq").values_list("seq", flat=True).first() if prompts else None
    path = reverse("prompts", args=[seat.campaign.id])
    return [
        Notice(
            Reason.WAITING,
            # A reminder makes it news again.
            key_of(each) + (f":{reminded}" if reminded and reminded > (each.entry or 0) else ""),
            each.text,
            path,
            each.due,
        )
        for each in prompts
    ]


def _in_the_story(seat: Seat) -> list[Notice]:
    def path(prompt: Prompt) -> str:
        place = ({"scene": prompt.scene} if prompt.scene else {}) | {"at": str(prompt.entry)}
        return f"{seat.campaign.get_absolute_url()}?{urlencode(place)}"

    def reason(prompt: Prompt) -> Reason:
        return Reason.REPLY if prompt.kind == Reason.REPLY else Reason.MENTION

    def key(prompt: Prompt) -> str:
        if prompt.kind == Reason.REPLY:
            return turn_to_write(seat.campaign.entries.all(), prompt.scene, seat.actor.id)
        return key_of(prompt)

    owed = (prompt for prompt, post in reversed(your_turn(seat)) if not post.imported)
    return [Notice(reason(each), key(each), each.text, path(each)) for each in owed]


def _session(seat: Seat, near: timedelta) -> list[Notice]:
    planned = upcoming(seat.play)
    if planned is None or not timedelta() < planned.at - timezone.now() <= near:
        return []
    if planned.coming.get(seat.actor.name) == "no":
        return []
    text = _("The session begins at %(time)s.") % {
        "time": f"{timezone.localtime(planned.at):%H:%M}"
    }
    return [Notice(Reason.SESSION, f"session:{planned.at}", text, seat.campaign.get_absolute_url())]
