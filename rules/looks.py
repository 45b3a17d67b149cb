"""How a character looks in the story: the colour of its speech, and its faces."""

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
