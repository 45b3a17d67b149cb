"""Slow Water: a barge, a toll, and a river that has started to pay attention."""

from rules.custom.changing.actions import set_ruleset
from rules.custom.changing.starters import STARTERS
from rules.game import Stage

PITCH = "A barge, a cargo of turnips, and a river that has started to pay attention."


def _values(levels: tuple[int, int, int, int], berth: str, **more: object) -> dict[str, object]:
    return dict(
        zip(("ballast", "knack", "patter", "lore"), levels, strict=True), berth=berth, **more
    )


def play_out(stage: Stage) -> None:
    gm, player, guest = stage.gm, stage.player, stage.guest
    stage.do(gm, set_ruleset, definition=STARTERS["barge"])
    soaked = {"text": "Your boots speak for you.", "modifiers": [{"to": "patter", "amount": -1}]}
    stage.add(gm, "library", kind="condition", name="Soaked", **soaked)
    flask = {"effects": [{"do": "change", "field": "fray", "by": "-1"}]}
    stage.add(gm, "library", kind="item", name="Flask of nettle tea", **flask)
    edda = stage.add(
        player,
        "character",
        kind="character",
        name="Edda Marl",
        description="Thirty years on the river, and on speaking terms with most of it.",
        values=_values(
            (1, 0, 2, -1),
            "Skipper",
            keepsakes=["Her mother's sounding line", "A key to a lock that sank"],
            left_ashore="A house, with the kettle on.",
        ),
    )
    stage.do(player, "add-from-library", character=edda, source="Flask of nettle tea")
    bram = stage.add(
        guest,
        "character",
        kind="character",
        name="Bram Oyelaran",
        description="Came aboard to mend the stove, nine towns ago.",
        values=_values((2, 1, -1, 0), "Cook"),
    )
    keeper = stage.add(
        gm,
        "character",
        kind="npc",
        name="The Lock Keeper",
        description="Takes his toll in things that you won't miss until later.",
        values={"lore": 3, "patter": 2},
    )
    stage.add(
        gm, "table", name="Floating past", rows=["A door, ajar", "[[1d4+1]] hats", "Yesterday"]
    )

    lock = stage.picture("lock")
    stage.edit("campaign", description=PITCH, picture=lock)
    stage.do(gm, "start-session", name="The eleventh lock")
    stage.do(
        gm,
        "start-scene",
        name="Heron Lock",
        description="There were only ten on the way down.",
        picture=lock,
    )
    stage.do(gm, "post", text="The gates stand shut in the mist. Something has fouled the rudder.")
    stage.do(guest, "post", character=bram, text="“Hold my ladle. I'm going under.”")
    stage.do(
        gm, "custom/move", character=bram, move="chance_it", asks={"stat": "ballast"}, dice=[2, 4]
    )
    stage.do(gm, "add-from-library", character=bram, source="Soaked")
    stage.do(
        gm, "post", character=keeper, text="“That was *my* weed. Now, what have you got for me?”"
    )
    stage.do(player, "post", character=edda, text="“Turnips. But let me tell you about them.”")
    stage.do(gm, "request-roll", characters=[edda], action="custom/move", params={"move": "trade"})
