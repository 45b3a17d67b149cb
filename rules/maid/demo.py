"""Thistledown Hall: sixteen inhabitants, on the morning of an inspection."""

from rules.game import Stage
from rules.maid.attributes import Attribute

# Name, kind, the six attributes in their usual order, and a line about them.
CAST = [
    ("Odile Marchpane", "maid", "223122", "Head of the linen room. Folds things when nervous."),
    ("Bryony Quill", "maid", "121422", "Knows every secret passage, having dug two of them."),
    ("Hana Morikawa", "maid", "412113", "Carries the piano upstairs to dust under it."),
    ("Perpetua Vane", "maid", "132231", "Has never broken a cup that wasn't already cursed."),
    ("Zuleika Frost", "maid", "213312", "A retired spy. Keeps forgetting that she retired."),
    ("Marisol Tern", "maid", "242112", "Remembers everyone's birthday, including the ghost's."),
    ("Ingrid Soot", "maid", "313113", "Sweeps the chimneys from the inside, for the quiet."),
    ("Mr Aldous Crake", "butler", "335417", "Has raised one eyebrow twice in thirty years."),
    ("Lord Ambrose Thistledown", "master", "121022", "Forty-one, kind, and inventing again."),
    ("Mrs Okonkwo-Bell", "npc", "224214", "The cook. Her soup has ended two feuds and begun one."),
    ("Old Fennimore", "npc", "313123", "The gardener, at war with a hedge."),
    ("Great-Aunt Hespera", "npc", "021414", "Came for a weekend eleven years ago."),
    ("The Grey Gentleman", "npc", "030231", "The ghost. Pays his rent in cold spots."),
    ("Dr Lucan Pell", "npc", "113221", "The librarian, last seen near the letter M."),
    ("Admiral", "pet", "310213", "A goose. Outranks you."),
    ("Doily", "pet", "230331", "A cat who sleeps only on work in progress."),
]


def play_out(stage: Stage) -> None:
    gm, player, guest = stage.gm, stage.player, stage.guest
    stage.edit(
        "mansion",
        looks="Forty rooms of honey-coloured stone, leaning slightly toward the sea.",
        location="At the end of a causeway that floods at teatime",
        facilities=["An observatory full of swallows", "A ballroom with a tide"],
        world="early modern",
    )
    owners = {"Odile": player, "Bryony": guest}
    ids = {}
    for name, kind, levels, description in CAST:
        first = name.split()[0]
        ids[first] = stage.add(
            gm,
            "character",
            kind=kind,
            name=name,
            description=description,
            attributes=dict(zip(Attribute, map(int, levels), strict=True)),
            owner=owners.get(first, gm),
            offered=first in ("Hana", "Perpetua"),
        )
    odile, bryony = ids["Odile"], ids["Bryony"]
    stage.edit("character", odile, types=["Cool", "Gentle"], explosion="Irons everything in reach")
    stage.edit("character", ids["Lord"], power_sources=[{"name": "Patents"}, {"name": "Old money"}])

    stage.do(gm, "start-scene", name="The inspection", description="Tuesday, ten past nine.")
    stage.do(
        gm,
        "post",
        text="A telegram: the **Society of Great Houses** will inspect the Hall at noon. "
        "The Master's self-buttering toast rack has got out again.",
    )
    stage.do(guest, "post", character=bryony, text="“I'll lure it into the pantry. Trust me.”")
    stage.do(guest, "maid/check", character=bryony, attribute="cunning", target=8)
    stage.do(player, "post", character=odile, text="Odile dives after it, and loses her headdress.")
    stage.edit("character", odile, uniform={"headdress": "off"}, stress=3)
    ask = {"attribute": "skill", "target": 6}
    stage.do(gm, "request-roll", characters=[odile], action="maid/check", params=ask)
