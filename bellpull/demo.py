from itertools import count

from bellpull.models import User
from campaigns.demo import add_demo
from rules.games import GAMES


def add_demos() -> dict[str, User]:
    """Add each game's demo, and return the accounts that a visitor can try."""
    gm, player, guest = map(_demo_account, ("demo-gm", "demo-player", "demo-guest"))
    for game in reversed(GAMES.values()):  # The home page lists the newest first.
        if game.demo:
            add_demo(game, game.demo, gm, player, guest)
    return {"the GM": gm, "a player": player}


def _demo_account(wanted: str) -> User:
    """It has no password. A real account of the same name is never taken over."""
    for attempt in count(1):
        name = wanted if attempt == 1 else f"{wanted}-{attempt}"
        account = User.objects.named(name).first() or User.objects.create_user(name, is_demo=True)
        if account.is_demo:
            break
    return account
