"""Someone's choices of what to be told, as the page and the API both take them."""

from datetime import time

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from pydantic import Field

from bellpull.models import User
from bellpull.notices.pushing import look_again
from bellpull.notices.timing import next_digest
from campaigns.notices.reasons import Reason
from campaigns.transactions import writing
from rules.errors import Invalid
from rules.fields import Model


class NoticeChoices(Model):
    quiet_from: time | None = Field(None, description="In the zone of your last browser.")
    quiet_until: time | None = None
    digest: bool = Field(False, description="Email comes once a day.")
    discord_id: str = Field("", description="To be pinged by a campaign's Discord webhook.")
    campaigns: dict[str, list[Reason]] = Field({}, description="By id, the reasons to be told.")


def choices_of(account: User) -> NoticeChoices:
    return NoticeChoices(
        quiet_from=account.quiet_from,
        quiet_until=account.quiet_until,
        digest=account.digest_at is not None,
        discord_id=account.discord_id,
        campaigns={
            place.campaign_id: [each for each in Reason if each not in place.muted]
            for place in account.places()
        },
    )


def save_choices(account: User, chosen: NoticeChoices) -> None:
    """A campaign that they don't name stays as it was."""
    places = {each.campaign_id: each for each in account.places()}
    if chosen.campaigns.keys() - places.keys():
        raise Invalid(_("There is no such campaign."), field="campaigns")
    hours = [each.replace(tzinfo=None) for each in (chosen.quiet_from, chosen.quiet_until) if each]
    if len(hours) == 1:
        raise Invalid(_("Give both ends of the quiet hours, or neither."), field="quiet_until")
    if hours and hours[0] == hours[1]:
        raise Invalid(_("Quiet hours can't end as they begin."), field="quiet_until")
    try:
        account.discord_id = User._meta.get_field("discord_id").clean(
            chosen.discord_id.strip(), account
        )
    except ValidationError as fault:
        raise Invalid(fault.messages[0], field="discord_id") from None
    account.quiet_from, account.quiet_until = hours or (None, None)
    account.digest_at = (account.digest_at or next_digest(account)) if chosen.digest else None
    with writing():
        account.save(update_fields=["quiet_from", "quiet_until", "digest_at", "discord_id"])
        for campaign, reasons in chosen.campaigns.items():
            places[campaign].muted = [each.value for each in Reason if each not in reasons]
            places[campaign].save(update_fields=["muted"])
        look_again(account)
