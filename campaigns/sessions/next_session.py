"""The next live session: its card, and its calendar file."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.views.links import link
from rules.campaign import Member
from rules.errors import Unknown
from rules.fields import Json
from rules.preparing.next_session import Coming, upcoming

CALENDAR = "text/calendar"


@region("next-session", "sessions/next.html")
def card(seat: Seat) -> Json:
    planned = upcoming(seat.play)
    if planned is None:
        return {}
    names = [member.username for member in seat.play.all(Member)]
    answers = {
        each: [name for name in names if planned.coming.get(name) is each]
        for each in (*Coming, None)
    }
    return {
        "planned": seat.play.show(planned),
        "plan": planned.model_dump(mode="json", include={"at", "minutes", "where"}),
        "choices": list(Coming),
        "mine": planned.coming.get(seat.actor.name),
        "answers": [(each, who) for each, who in answers.items() if who],
    }


def calendar_file(request: HttpRequest, seat: Seat) -> HttpResponse:
    planned, name = upcoming(seat.play), seat.play.campaign.name
    if planned is None:
        raise Unknown(_("No session is planned."))
    from icalendar import Calendar, Event  # Here, since it is large and seldom needed.

    event = Event()
    event.add("uid", f"{planned.id}@bellpull")
    event.add("sequence", planned.entry)  # A later file takes the place of an earlier one.
    event.add("dtstamp", seat.play.now)
    event.add("dtstart", planned.at)
    event.add("dtend", planned.ends_at)
    event.add("summary", name)
    event.add("url", link(request, reverse("sessions", args=[seat.campaign.id])))
    if planned.where:
        event.add("location", planned.where)
    calendar = Calendar(prodid="-//Bellpull//EN", version="2.0")
    calendar.add_component(event)
    headers = {"Content-Disposition": 'attachment; filename="next-session.ics"'}
    content_type = f"{CALENDAR}; charset=utf-8"
    return HttpResponse(calendar.to_ical(), content_type=content_type, headers=headers)
