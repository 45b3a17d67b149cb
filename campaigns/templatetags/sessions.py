from django import template
from django.template import Context

from campaigns.access import Seat
from rules.common.sessions import latest_session
from rules.fields import Json

register = template.Library()


@register.inclusion_tag("sessions/controls.html", takes_context=True)
def session_controls(context: Context) -> Json:
    """Where the session stands, with the GM's buttons to move it on."""
    seat: Seat = context["seat"]
    latest = latest_session(seat.play)
    return {"seat": seat, "campaign": seat.campaign, "session": latest and seat.play.show(latest)}
