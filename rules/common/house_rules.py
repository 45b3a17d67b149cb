"""Changing the house rules, and the list of their changes."""

from collections.abc import Iterator
from datetime import datetime

from pydantic import Field

from rules.actions import Odds, Params, Result, action
from rules.errors import Stale, Unknown
from rules.fields import Json, Model, Seq
from rules.house_rules import HouseRules
from rules.log import target
from rules.people import Role
from rules.play import Play
from rules.text import _
from rules.validation import parse
from rules.visibility import see_entry

TOPIC = "house-rules"  # of the entries that change them


def house_rules_of(play: Play) -> HouseRules:
    if play.game.house_rules is None:
        raise Unknown(_("This campaign's game has no house rules to set."))
    return play.house_rules(play.game.house_rules)


class RuleChange(Model):
    rule: str
    title: str
    was: str
    now: str

    def __str__(self) -> str:
        return f"{self.title} {self.was} → {self.now}"


def differences(old: HouseRules, new: HouseRules) -> list[RuleChange]:
    return [
        RuleChange(
            rule=name, title=_(field.title or name), was=old.in_words(name), now=new.in_words(name)
        )
        for name, field in type(old).model_fields.items()
        if getattr(old, name) != getattr(new, name)
    ]


def set_house_rules(play: Play, values: Json) -> list[RuleChange]:
    """Null puts one back to the book's."""
    before = house_rules_of(play)
    known = type(before).model_fields
    wanted = {k: v for k, v in (before.changes | values).items() if v is not None or k not in known}
    rules = parse(type(before), wanted, typed=values)
    if changed := differences(before, rules):
        play.refuse_secrecy(_("Everyone plays by the house rules, so they can't change in secret."))
        play.campaign.house_rules = rules.changes
        play.file_under(TOPIC, play.campaign)
        rules.on_change(play, before)
    return changed


class ChangeHouseRules(Params):
    values: Json = Field(description="As `house-rules/` has them. Null is the book's value.")
    version: Seq | None = Field(None, description="Refuse if they are not at this one.")


class HouseRulesChanged(Result):
    changes: list[RuleChange]

    def sentence(self) -> str:
        if not self.changes:
            return ""
        return _("A house rule: {changes}.", changes="; ".join(map(str, self.changes)))


@action("change-house-rules", _("Change the house rules"), role=Role.GM, button=_("Change them"))
def change_house_rules(play: Play, params: ChangeHouseRules) -> HouseRulesChanged:
    """Change some of the game's numbers. Its `note` is the reason that the Rules page gives."""
    if params.version not in (None, version_of(play)):
        raise Stale(_("The house rules have changed since you read them."))
    return HouseRulesChanged(changes=set_house_rules(play, params.values))


@change_house_rules.odds
def preview(play: Play, params: ChangeHouseRules) -> Odds:
    return Odds(chance=None, notes=list(map(str, set_house_rules(play, params.values))))


def version_of(play: Play) -> int:
    """They are kept with the campaign."""
    return play.held[target(play.campaign.stored_as, play.campaign.id)].version


class PastChange(Model):
    seq: int
    at: datetime
    changes: list[RuleChange]
    note: str = Field(description="The GM's reason.")


def history(play: Play) -> Iterator[PastChange]:
    """Those that stand, newest first."""
    model = type(house_rules_of(play))
    for entry in reversed(play.store.entries(about=[TOPIC])):
        if entry.undone_by:
            continue
        of_rules = [each for each in entry.changes if each.path[0] == "house_rules"]
        old, new = (
            {each.path[1]: value for each in of_rules if (value := getattr(each, side)) is not None}
            for side in ("old", "new")
        )
        changes = differences(*(_as_far_as(model, side) for side in (old, new)))
        seen = see_entry(entry, play.actor)
        yield PastChange(
            seq=entry.seq, at=entry.at, changes=changes, note=seen.note if seen else ""
        )


def _as_far_as(model: type[HouseRules], values: Json) -> HouseRules:
    """Unchecked, since one rule may fit only with another that changed at a different time."""
    return model.book().model_copy(update=values)


ACTIONS = (change_house_rules,)
RECORDS = ()
