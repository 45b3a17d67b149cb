"""Discord fetches an avatar itself, so each has an address that needs no sign-in."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.http import require_safe

from campaigns.models import Webhook
from rules.visibility import SeenEntry


def avatar_of(webhook: Webhook, entry: SeenEntry) -> str | None:
    picture_id = entry.face or (entry.speaker.portrait if entry.speaker else None)
    if not (picture_id and webhook.faces and settings.PUBLIC_ORIGIN):
        return None
    path = reverse("discord-face", args=[webhook.id, picture_id, _code(webhook, picture_id)])
    return settings.PUBLIC_ORIGIN + path


def _code(webhook: Webhook, picture_id: str) -> str:
    return salted_hmac("face", picture_id, webhook.secret, algorithm="sha256").hexdigest()[:24]


@login_not_required
@require_safe
def face(request: HttpRequest, webhook_id: str, picture_id: str, code: str) -> HttpResponse:
    webhook = Webhook.objects.filter(id=webhook_id, faces=True, campaign__deleted_at=None).first()
    if not (webhook and constant_time_compare(code, _code(webhook, picture_id))):
        raise Http404
    portraits = webhook.campaign.characters.filter(portraits=picture_id)
    image = portraits.values_list("portraits__image", flat=True).first() or (
        webhook.campaign.pictures.filter(id=picture_id).values_list("small", flat=True).first()
    )
    if not image:
        raise Http404
    return HttpResponse(bytes(image), "image/webp", headers={"X-Robots-Tag": "noindex"})
