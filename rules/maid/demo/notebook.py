"""The Hall's lore, its secrets, and its plan."""

from rules.fields import Json
from rules.game import Stage

HOW_IT_IS_RUN = """\
Breakfast is at eight, the tide is at four, and nobody goes near the [[Harmonium]] alone.

## If something gets loose

Catching it is a [[check: Skill]]. Explaining it to Mr Crake takes [[2d6]] minutes."""

HARMONIUM = """\
It stands in the morning room, and plays in the key of damp. Nobody has ever been seen to buy it.

{picture}

The eels arrive on Mondays. They prefer hymns.

:::secret
The eels come up a pipe from the ballroom. The Master laid it, and means to say so any year now.
:::"""

TOAST_RACK = """\
The ninth of the Master's inventions for the breakfast table, and the first to leave it.

It butters whatever holds still, and runs from applause.

:::secret
It only wants someone to eat the toast. It will follow for life whoever takes a slice.
:::"""

SOCIETY = """\
Eleven people in gloves, who decide which houses are great. They inspect without warning, but for \
a telegram.

| Grade | Entitles the house to |
|---|---|
| Great | a plaque |
| Large | a smaller plaque |
| Present | a letter |"""

REPORT = "> Stairs: adequate. Ghost: punctual. Toast: *see appendices A to F.*"

# Where each room is on the plan, across and down.
PINS = {
    "The pantry": (0.29, 0.37),
    "The front hall": (0.5, 0.66),
    "The ballroom": (0.73, 0.53),
    "The observatory": (0.75, 0.29),
}


def shown(stage: Stage, name: str, words: str) -> str:
    """A picture, as a post or a page shows it."""
    return f"![{words}](picture:{picture})" if (picture := stage.picture(name)) else ""


def add_notebook(stage: Stage) -> dict[str, str]:
    """Gives each page's id, by its title."""
    harmonium = HARMONIUM.format(
        picture=shown(stage, "harmonium", "Eels, looking out of its pipes")
    )
    pages: dict[str, Json] = {
        "How the Hall is run": {"text": HOW_IT_IS_RUN, "pinned": True},
        "Harmonium": {"text": harmonium, "folder": "The Hall"},
        "Toast rack": {"text": TOAST_RACK, "folder": "The Hall"},
        "Society of Great Houses": {"text": SOCIETY},
        "The servants' daybook": {"text": "Monday. Eels.", "shared": True},
        "The inspector's report": {"text": REPORT, "hidden": True},
    }
    written = [{"title": title, **page} for title, page in pages.items()]
    return dict(zip(pages, stage.do(stage.gm, "add-pages", pages=written)["pages"], strict=True))


def add_map(stage: Stage, rooms: dict[str, str], pages: dict[str, str]) -> None:
    pins = [{"x": x, "y": y, "scene": rooms[name]} for name, (x, y) in PINS.items()]
    plan = {
        "title": "Plan of the Hall",
        "text": "The six rooms that stay where they are put. Tap a pin to go there.",
        "pinned": True,
        "picture": stage.picture("plan"),
        "pins": [*pins, {"x": 0.27, "y": 0.63, "page": pages["Harmonium"]}],
    }
    stage.do(stage.gm, "add-pages", pages=[plan])
