from collections.abc import Iterable

from campaigns.text.post_marks import Drawn, Setting
from rules.visibility import SeenEntry
from rules.writing.totals import check_written_in, written_in


def setting_of(
    entry: SeenEntry, pictures: Iterable[Drawn], links: Iterable[tuple[str, str]] = ()
) -> Setting:
    """Where its pictures and links lead depends on the page or the book that draws it."""
    dice = [entry.open_dice, *entry.secrets] if entry.rolls else []
    return Setting(
        links=tuple(links),
        mentions=tuple(dict.fromkeys(each.name for each in entry.cited.mentions)),
        pictures=tuple(pictures),
        totals=(
            *(written_in(roll) for each in dice for roll in each.free_rolls),
            *(check_written_in(check) for each in dice for check in each.checks),
        ),
        speech=entry.speaker is not None and not entry.result.get("ooc"),
    )
