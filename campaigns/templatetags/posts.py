"""Tags that draw a post. Load them with {% load posts %}."""

from dataclasses import replace

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.directory import address_of
from campaigns.notebook.post_links import PostLinks
from campaigns.text import markdown
from campaigns.text.post_marks import Drawn, Setting
from campaigns.text.post_setting import setting_of
from rules.dice import Roll
from rules.passages import InlineCheck, Passage, Secret, ShownPicture
from rules.text import listed
from rules.visibility import SeenEntry

register = template.Library()

register.filter("plain", markdown.plain)


@register.filter
def as_post(text: str) -> SafeString:
    """For an earlier text, which keeps no links and shows no pictures."""
    return markdown.render(text, Setting())


@register.simple_tag(takes_context=True)
def post_words(context: Context, entry: SeenEntry, text: str) -> SafeString:
    """Some of a post's text. A public page's reader could open no link or picture of ours."""
    campaign_id, inside = context["campaign"].id, not context.get("public")
    shown = (each for each in entry.cited.pictures if inside and each.id in entry.pictures)
    links = ((each.name, address_of(campaign_id, each)) for each in entry.cited.links if inside)
    pictures = (_drawn(campaign_id, each) for each in shown)
    found: PostLinks = context.get("post_links") or PostLinks()
    setting = setting_of(entry, pictures, [*links, *found.pages])
    return markdown.render(text, replace(setting, names=found.names, previews=found.previews))


def _drawn(campaign_id: str, picture: ShownPicture) -> Drawn:
    address = reverse("picture", args=[campaign_id, picture.id])
    return Drawn(picture.id, address, picture.width, picture.height, larger=address)


@register.filter
def checks_with_dice(passage: Passage) -> list[tuple[InlineCheck, list[Roll]]]:
    return [
        (check, [roll for place, roll in enumerate(passage.rolls) if place in check.rolls])
        for check in passage.checks
    ]


@register.filter
def secret_audience(entry: SeenEntry, secret: Secret) -> str:
    names = [] if entry.imported else secret.readers.values()
    return _("Secret: for %(names)s") % {"names": listed([*names, _("the GM")])}
