"""The GM changes one number on many sheets."""

from typing import Annotated

from pydantic import Field

from rules.actions import Params, Result, action
from rules.custom.sheets import AnySheet
from rules.dice import Formula, bound, parse_formula
from rules.dice.formulas import Picked
from rules.fields import CharacterId, Name
from rules.library.checking import known
from rules.library.effects import Happened, happenings_in_words
from rules.library.mechanics import EffectKind, offering
from rules.library.vocabulary import vocabulary_of
from rules.own_numbers import keep_secret
from rules.people import Role, Sight
from rules.play import Play
from rules.text import _


class Adjust(Params):
    characters: list[CharacterId] = Field(min_length=1, max_length=200, title=_("Who"))
    field: Annotated[Name, offering("field", lambda words: words.changeable)] = Field(
        title=_("Which")
    )
    by: Annotated[Formula, Picked(signed=True)] = Field(title=_("By"))


class Adjusted(Result):
    happened: list[Happened]

    def sentence(self) -> str:
        return happenings_in_words(self.happened)


@action("custom/adjust", _("Change a number"), role=Role.GM, rolls=True, button=_("Change it"))
def adjust(play: Play, params: Adjust) -> Adjusted:
    """Add a formula to a number or a meter. It is rolled for each, with their own @names."""
    words, formula, happened = vocabulary_of(play), parse_formula(params.by), []
    key = known(words.changeable, params.field, "field")
    for sheet in (play.get(AnySheet, each) for each in dict.fromkeys(params.characters)):
        keep_secret(play, formula, sheet)
        if sheet.sight_for_number(key) is not Sight.OPEN:
            play.restrict(set(), why=_("{name} is secret.", name=words.label(key)))
        amount = play.dice.amount(bound(formula, sheet.named_numbers()), sheet.name)
        said = words.change(sheet, key, amount)
        happened.append(
            Happened(do=EffectKind.CHANGE, character=sheet.id, name=sheet.name, words=said)
        )
    return Adjusted(happened=happened)
