"""The browsers that someone has asked to be told on."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from bellpull.models import Device
from bellpull.notices.pushing import look_again
from bellpull.notices.web_push import encrypted
from campaigns.limits import MOST_DEVICES
from campaigns.play.access import account_of
from campaigns.transactions import writing
from campaigns.webhooks.guard import validate_address
from rules.errors import Invalid

THIS_DEVICE = "device"  # in the session


def this_device(request: HttpRequest) -> Device | None:
    return account_of(request).devices.filter(id=request.session.get(THIS_DEVICE, "")).first()


def subscribe(request: HttpRequest, endpoint: str, p256dh: str, auth: str) -> None:
    account = account_of(request)
    device = Device(account=account, endpoint=endpoint, p256dh=p256dh, auth=auth)
    device.signed_in_as = account.get_session_auth_hash()
    try:
        device.clean_fields()
        validate_address(endpoint)
        encrypted(device, b"A trial")
    except ValidationError as fault:
        raise Invalid(fault.messages[0]) from None
    except ValueError:
        raise Invalid(_("This browser's keys for push can't be used.")) from None
    with writing():
        forget(request)
        # Whoever used this browser before gets no more notices on it.
        Device.objects.filter(endpoint=endpoint).delete()
        device.save()
        oldest = list(account.devices.order_by("-created_at")[MOST_DEVICES:])
        account.devices.filter(id__in=[each.id for each in oldest]).delete()
        look_again(account)
    request.session[THIS_DEVICE] = device.id


def forget(request: HttpRequest) -> None:
    with writing():
        account_of(request).devices.filter(id=request.session.pop(THIS_DEVICE, "")).delete()


def keep_after_new_password(request: HttpRequest) -> None:
    mine = account_of(request).devices.filter(id=request.session.get(THIS_DEVICE, ""))
    with writing():
        mine.update(signed_in_as=account_of(request).get_session_auth_hash())


def forget_others(request: HttpRequest) -> None:
    with writing():
        account_of(request).devices.exclude(id=request.session.get(THIS_DEVICE, "")).delete()
