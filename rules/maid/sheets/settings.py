"""The campaign settings that only this game has."""

from pydantic import Field

from rules.fields import Model
from rules.play import Play
from rules.text import _


class MaidSettings(Model):
    romance: bool = Field(
        False,
        title=_("Romance"),
        description=_("It involves only characters whose own player opts in."),
    )


def romance_is_on(play: Play) -> bool:
    return play.settings(MaidSettings).romance
