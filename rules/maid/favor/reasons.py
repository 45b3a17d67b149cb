"""What Favor is awarded or docked for, and how much each is worth."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.fields import Choice, Option
from rules.maid.sheets.house_rules import MaidRules
from rules.maid.sheets.settings import romance_is_on
from rules.play import Play
from rules.text import _


class Reason(Choice):
    SERVICE = "service", _("Service"), _("Housework, attending the Master")
    ATMOSPHERE = "atmosphere", _("Atmosphere"), _("A good moment together")
    GOAL = "goal", _("A goal"), _("A hard task set to the group")
    RESCUE = "rescue", _("A rescue"), _("A life saved")
    INTIMACY = "intimacy", _("Intimacy"), _("The first time")


# By the book, what else it may be worth.
OR_AS_MUCH_AS = {Reason.GOAL: ["3d6"], Reason.RESCUE: ["4d6"], Reason.INTIMACY: ["3d6", "4d6"]}

# A dock is worth the like of an award, so it goes by the same reasons, turned about.
FAULTS = {
    Reason.SERVICE: (_("Poor service"), _("A chore botched")),
    Reason.ATMOSPHERE: (_("A spoiled moment"), _("The Master upset")),
    Reason.GOAL: (_("A bad failure"), _("A hard task fumbled")),
    Reason.RESCUE: (_("Danger"), _("The Master put at risk")),
    Reason.INTIMACY: (_("A heart bruised"), _("Affection thrown back")),
}


def worth(rules: MaidRules, reason: Reason) -> list[str]:
    """The usual dice, and then any others that the GM might name."""
    usual, by_the_book = (getattr(each, f"{reason}_award") for each in (rules, rules.book()))
    return [usual, *(OR_AS_MUCH_AS.get(reason, []) if usual == by_the_book else [])]


def worded(rules: MaidRules, reason: Reason, *, dock: bool) -> Option:
    label, hint = map(_, FAULTS[reason]) if dock else (reason.label, reason.hint)
    least, *more = worth(rules, reason)
    dice = _("{least} to {most}", least=least, most=more[-1]) if more else least
    return Option(reason.value, label, f"{hint}: {dice}")


def reason_options(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    for reason in Reason:
        if reason is not Reason.INTIMACY or romance_is_on(play):
            yield worded(play.house_rules(MaidRules), reason, dock=bool(values.get("dock")))
