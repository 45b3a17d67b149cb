"""What Favor is awarded or docked for, and how much each is worth."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.fields import Choice, Option
from rules.maid.sheets.settings import romance_is_on
from rules.play import Play
from rules.text import _


class Reason(Choice):
    SERVICE = "service", _("Service"), _("Housework, attending the Master: 1d6")
    ATMOSPHERE = "atmosphere", _("Atmosphere"), _("A good moment together: 2d6")
    GOAL = "goal", _("A goal"), _("A hard task set to the group: 2d6 to 3d6")
    RESCUE = "rescue", _("A rescue"), _("A life saved: 3d6 to 4d6")
    INTIMACY = "intimacy", _("Intimacy"), _("2d6 to 4d6 the first time, then 1d6")


# The fewest and the most d6.
WORTH = {
    Reason.SERVICE: (1, 1),
    Reason.ATMOSPHERE: (2, 2),
    Reason.GOAL: (2, 3),
    Reason.RESCUE: (3, 4),
    Reason.INTIMACY: (2, 4),
}
INTIMACY_AGAIN = (1, 1)

# A dock is worth the like of an award, so it goes by the same reasons, turned about.
FAULTS = {
    Reason.SERVICE: (_("Poor service"), _("A chore botched: 1d6")),
    Reason.ATMOSPHERE: (_("A spoiled moment"), _("The Master upset: 2d6")),
    Reason.GOAL: (_("A bad failure"), _("A hard task fumbled: 2d6 to 3d6")),
    Reason.RESCUE: (_("Danger"), _("The Master put at risk: 3d6 to 4d6")),
    Reason.INTIMACY: (_("A heart bruised"), _("2d6 to 4d6")),
}


def worded(reason: Reason, *, dock: bool) -> Option:
    label, hint = map(_, FAULTS[reason]) if dock else (reason.label, reason.hint)
    return Option(reason.value, label, hint)


def reason_options(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    for reason in Reason:
        if reason is not Reason.INTIMACY or romance_is_on(play):
            yield worded(reason, dock=bool(values.get("dock")))
