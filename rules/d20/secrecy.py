"""Whether the entry that an action will leave is kept from the players."""

from rules.log import Audience
from rules.play import Play


def in_secret(play: Play) -> bool:
    """By its audience, or by something hidden that it has named so far, such as its scene."""
    names_hidden = any(record.is_hidden for record in play.draft.named.values())
    return names_hidden or play.audience is not Audience.EVERYONE
