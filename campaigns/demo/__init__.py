"""Plays each game's demo into the database, through `perform` like any other play."""

from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from campaigns.members.joining import join
from campaigns.pictures.keeping import keep
from campaigns.pictures.redraw import SIDES, SMALL
from campaigns.pictures.uploads import Drawn
from campaigns.play.perform import lock, perform
from campaigns.setup.founding import found_campaign
from campaigns.transactions import writing
from rules.actions import Action
from rules.fields import Json
from rules.game import Demo, Game
from rules.notebook.editing import add_pages
from rules.people import Role

if TYPE_CHECKING:
    from bellpull.models import User

UNREAD = 4
PICTURES = Path(__file__).parent / "pictures"


class DemoStage:
    def __init__(self, game: Game, name: str, gm: "User", player: "User", guest: "User") -> None:
        self.gm, self.player, self.guest = gm.id, player.id, guest.id
        host = found_campaign(gm, game.key, {"name": name})
        self.seats = {gm.id: host} | {
            account.id: join(account, host.campaign.id, Role.PLAYER) for account in (player, guest)
        }

    def do(self, by: str, action: str | Action[Any, Any], /, **body: Any) -> Json:
        seat = self.seats[by]
        if isinstance(action, str):
            action = add_pages if action == add_pages.name else seat.game.action(action)
        entry = perform(seat, action, body)
        return {**entry.result, "seq": entry.seq} if entry else {}

    def add(self, by: str, stored_as: str, /, **values: Any) -> str:
        return str(self.do(by, "create", kind=stored_as, values=values)["id"])

    def edit(self, stored_as: str, record_id: str = "", /, **values: Any) -> None:
        if not record_id:
            [only] = self.seats[self.gm].play.store.load_all(stored_as)
            record_id = only.id
        self.do(self.gm, "edit", kind=stored_as, id=record_id, values=values)

    def picture(self, name: str) -> str:
        return keep(self.seats[self.gm], *_both_sizes(name)).id


@cache
def _both_sizes(name: str) -> tuple[Drawn, Drawn]:
    """These are our own, so they skip the process that guards against uploads, and start sooner."""
    webp, small = (PICTURES / f"{name}.webp").read_bytes(), BytesIO()
    with Image.open(BytesIO(webp)) as image:
        whole = Drawn(*image.size, webp)
        image.thumbnail((SIDES[SMALL], SIDES[SMALL]))
        image.save(small, "WEBP")
        return whole, Drawn(*image.size, small.getvalue())


def add_demo(game: Game, demo: Demo, gm: "User", player: "User", guest: "User") -> None:
    """Once only: a demo that was deleted stays deleted."""
    with writing():
        if not gm.memberships.filter(campaign__game=game.key).exists():
            stage = DemoStage(game, demo.name, gm, player, guest)
            demo.play_out(stage)
            # A visitor starts at the story's last few entries, not at the making of the cast.
            campaign = lock(stage.seats[gm.id].campaign.id)
            campaign.memberships.update(read_seq=max(campaign.seq - UNREAD, 0))
