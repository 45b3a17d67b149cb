"""What waits on a member."""

from campaigns.play.access import Seat
from rules.records import Prompt


def is_own(seat: Seat, prompt: Prompt) -> bool:
    """A GM also sees what waits on others. One that names nobody waits on the GM."""
    return prompt.waits_on == seat.actor.id or (prompt.waits_on is None and seat.actor.is_gm)


def waiting_on(seat: Seat) -> list[Prompt]:
    """What holds the table up until this member answers."""
    pressing = (each for each in seat.play.prompts() if not (each.optional or each.shelved))
    return [each for each in pressing if is_own(seat, each)]


def own_first(seat: Seat) -> list[Prompt]:
    """And the newest first."""
    return sorted(seat.play.prompts(), key=lambda p: (not is_own(seat, p), -(p.entry or 0)))
