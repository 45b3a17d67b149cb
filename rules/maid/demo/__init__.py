"""Thistledown Hall, on the morning of an inspection."""

from rules.game import Stage
from rules.maid.demo.cast import add_cast
from rules.maid.demo.notebook import add_map, add_notebook
from rules.maid.demo.story import Story


def play_out(stage: Stage) -> None:
    stage.edit(
        "mansion",
        looks="Forty rooms of honey-coloured stone, leaning slightly toward the sea.",
        location="At the end of a causeway that floods at teatime",
        facilities=["An observatory full of swallows", "A ballroom with a tide"],
        rooms=[
            "The linen room",
            "The observatory",
            "The morning room",
            "The pantry",
            "The front hall",
            "The ballroom",
        ],
        world="early modern",
    )
    stage.edit(
        "campaign",
        description="A kind, impractical lord; forty rooms; and seven maids who each mean to be "
        "his favourite by teatime.",
        picture=stage.picture("hall"),
    )
    pages = add_notebook(stage)
    story = Story(stage, add_cast(stage))
    story.play_out()
    add_map(stage, story.rooms, pages)
