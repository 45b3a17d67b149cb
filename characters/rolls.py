"""A character's rolls, in a dialog over the story."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from campaigns.forms.audience import in_words
from campaigns.play.access import seat_with_character
from campaigns.views.pages import page
from rules.errors import Invalid
from rules.log import Audience
from rules.sheets import Sheet


@require_GET
@never_cache
def dialog(request: HttpRequest, character_id: str) -> HttpResponse:
    """Every roll that is made from it is for the `scene` and `audience` in its address."""
    seat = seat_with_character(request, character_id)
    record = seat.play.own(Sheet, character_id)
    audience = _audience(request.GET.get("audience", ""))
    envelope = {"scene": request.GET.get("scene"), "audience": audience}
    is_secret = audience not in (None, Audience.EVERYONE)
    return page(
        request,
        seat,
        "characters/rolls.html",
        **record.extras(seat.play),
        sheet=seat.play.show(record),
        envelope={name: value for name, value in envelope.items() if value},
        readers=in_words(seat.play, audience, []) if audience and is_secret else "",
    )


def _audience(given: str) -> Audience | None:
    if given.startswith("to:"):  # Only posts are whispered, but such a roll must not go public.
        return Audience.GM
    try:
        return Audience(given) if given else None
    except ValueError:
        raise Invalid(_("That is not an audience. Choose again who sees it.")) from None
