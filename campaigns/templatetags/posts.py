"""Tags that draw a post. Load them with {% load posts %}."""

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.text import markdown
from campaigns.text.post_marks import Drawn, Setting
from campaigns.text.post_setting import setting_of
from rules.dice import Roll
from rules.passages import InlineCheck, Link, Passage, Secret, ShownPicture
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
    links = ((each.name, _address(campaign_id, each)) for each in entry.cited.links if inside)
    pictures = (_drawn(campaign_id, each) for each in shown)
    return markdown.render(text, setting_of(entry, pictures, links))


def _address(campaign_id: str, link: Link) -> str:
    if link.kind == "character":
        return reverse("sheet", args=[link.id])
    return f"{reverse('table', args=[campaign_id])}?scene={link.id}"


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
    names = [] if entry.imported else [entry.by_name, *secret.readers.values()]
    return _("Secret: only %(names)s") % {"names": listed([*dict.fromkeys(names), _("the GM")])}
