from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.models import Webhook
from campaigns.play.access import Seat
from campaigns.views.pages import page, seated
from campaigns.webhooks import managing
from campaigns.webhooks.guard import validate_address

OPTIONS = ("bookkeeping", "faces")  # Whether it needs threads, Discord itself says.


class WebhookForm(forms.ModelForm[Webhook]):
    class Meta:
        model = Webhook
        fields = ["url", "format", *OPTIONS]

    def clean_url(self) -> str:
        validate_address(self.cleaned_data["url"])
        return str(self.cleaned_data["url"])


@require_http_methods(["GET", "POST"])
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    webhooks = managing.webhooks_of(seat)
    posted = request.POST if request.method == "POST" else None
    form = WebhookForm(posted, initial={"format": Webhook.Format.DISCORD, "bookkeeping": False})
    if form.is_valid() and webhooks.filter(url__iexact=form.cleaned_data["url"]).exists():
        form.add_error("url", _("That address is here already, and would get each entry twice."))
    if not form.is_valid():
        return page(request, seat, "sharing/webhooks.html", webhooks=webhooks, form=form)
    managing.add(seat, **form.cleaned_data)
    return redirect("webhooks", seat.campaign.id)


@require_POST
@seated
def change(request: HttpRequest, seat: Seat, webhook_id: str) -> HttpResponse:
    webhook = managing.webhook_of(seat, webhook_id)
    match request.POST.get("do"):
        case "test":
            messages.info(
                request, managing.send_test(webhook).fault or _("The test was delivered.")
            )
        case "switch":
            managing.change(webhook, active=not webhook.active)
        case "options":
            managing.change(webhook, **{name: name in request.POST for name in OPTIONS})
            messages.success(request, _("Saved."))
        case "remove":
            webhook.delete()
    return redirect("webhooks", seat.campaign.id)
