from collections.abc import Iterable, Iterator

from campaigns.text.post_marks import Drawn, Setting
from rules.visibility import SeenEntry
from rules.writing.totals import check_written_in, written_in


def setting_of(
    entry: SeenEntry,
    pictures: Iterable[Drawn],
    links: Iterable[tuple[str, str]] = (),
) -> Setting:
    """Where its pictures and links lead depends on the page or the book that draws it."""
    return Setting(
        links=tuple(links),
        mentions=tuple(dict.fromkeys(each.name for each in entry.cited.mentions)),
        pictures=tuple(pictures),
        totals=tuple(_totals(entry)),
        speech=entry.speaker is not None and not entry.result.get("ooc"),
    )


def _totals(entry: SeenEntry) -> Iterator[tuple[str, str]]:
    """A check's working follows the post, so the prose need only name it."""
    for passage in [entry.open_dice, *entry.secrets] if entry.rolls else []:
        for roll in passage.free_rolls:
            yield written_in(roll), written_in(roll)
        for check in passage.checks:
            yield check_written_in(check), f"[{check.asked}]"
