from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.trash.restoring import restore_campaign


@require_POST
def restore(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = restore_campaign(request, campaign_id)
    return HttpResponseClientRedirect(seat.campaign.get_absolute_url())
