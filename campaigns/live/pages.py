from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.live.response import sign_in_credential, stream
from campaigns.play.access import Seat
from campaigns.views.pages import seated


@require_GET
@seated
def events(request: HttpRequest, seat: Seat) -> HttpResponse:
    return stream(request, seat, sign_in_credential(request), as_html=True)
