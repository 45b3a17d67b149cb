"""How a character looks in the story: the colour of its speech, its faces and its cameo."""

from hashlib import sha256

from pydantic import Field

from rules.fields import Choice, Model, Name
from rules.pictures import PictureId
from rules.text import _

MOST_FACES = 12


class Colour(Choice):
    """Once round the colour wheel, in the order of the style sheets' `.hue-N`."""

    ROSE = "rose", _("Rose")
    COPPER = "copper", _("Copper")
    AMBER = "amber", _("Amber")
    OLIVE = "olive", _("Olive")
    MOSS = "moss", _("Moss")
    JADE = "jade", _("Jade")
    TEAL = "teal", _("Teal")
    SKY = "sky", _("Sky")
    SAPPHIRE = "sapphire", _("Sapphire")
    IRIS = "iris", _("Iris")
    PLUM = "plum", _("Plum")
    FUCHSIA = "fuchsia", _("Fuchsia")


class Face(Model):
    name: Name = Field(title=_("Name"))
    picture: PictureId = Field(title=_("Picture"))


# A cameo is drawn for a character with no portrait, from the parts in static/cameos.svg.
# Its layers run from the back to the front, and each offers a choice. "" leaves a layer out.
Cameo = tuple[tuple[str, ...], ...]

BUST = ("bust",)
LONG_HAIR = ("bun", "chignon", "ponytail", "tresses", "bob", "braid", "curls")
SHORT_HAIR = ("swept", "tousled", "queue")
ANY_HAIR = (*SHORT_HAIR, "bob", "curls", "tresses", "braid")
ANYONE: Cameo = (BUST, ("collar", "scarf", "cravat"), ANY_HAIR, ("", "", "", "spectacles", "plume"))


def cameo_of(layers: Cameo, name: str) -> str:
    """By its name, and not its id, so that it looks the same wherever it is imported."""
    picks = zip(layers, sha256(name.encode()).digest(), strict=False)
    return " ".join(filter(None, (parts[pick % len(parts)] for parts, pick in picks)))
