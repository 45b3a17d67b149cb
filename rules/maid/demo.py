"""Thistledown Hall: sixteen inhabitants, on the morning of an inspection."""

from rules.game import Stage
from rules.maid.sheets.attributes import Attribute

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

# Types, explosion and weapon.
MAIDS = {
    "Odile": ("Cool Gentle", "Irons everything in reach", "A flatiron"),
    "Bryony": ("Sly Lucky", "Digs", "A very sharp trowel"),
    "Hana": ("Sporty Plucky", "Rearranges the furniture, and then the walls", "The piano"),
    "Perpetua": ("Lucky Gentle", "Confesses to things that she didn't do", "A cursed teapot"),
    "Zuleika": ("Sly Cool", "Interrogates the cutlery", "A hatpin"),
    "Marisol": ("Gentle Gentle", "Throws a surprise party, at someone", "A cake slice"),
    "Ingrid": ("Sporty Cool", "Sings sea shanties up the flue", "A twelve-foot brush"),
}

NOTEBOOK = [
    {
        "title": "How the Hall is run",
        "pinned": True,
        "text": "Breakfast is at eight, the tide is at four, and nobody goes near the "
        "[[Harmonium]] alone.\n\n## If something gets loose\n\nCatching it is a [[check: Skill]]. "
        "Explaining it to Mr Crake takes [[2d6]] minutes.",
    },
    {
        "title": "Harmonium",
        "folder": "The Hall",
        "text": "It stands in the morning room, and plays in the key of damp.\n\n"
        ":::secret\nThe eels come up a pipe from the ballroom. The Master laid it.\n:::",
    },
    {
        "title": "Society of Great Houses",
        "text": "Eleven people in gloves, who decide which houses are great.",
    },
    {"title": "The servants' daybook", "shared": True, "text": "Monday. Eels."},
    {
        "title": "The inspector's report",
        "hidden": True,
        "text": "> Stairs: adequate. Ghost: punctual. Toast: *see appendices A to F.*",
    },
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
    stage.edit(
        "campaign",
        description="A kind, impractical lord; forty rooms; and seven maids who each mean to be "
        "his favourite by teatime.",
    )
    stage.do(gm, "add-pages", pages=NOTEBOOK)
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
    _fill_in_stories(stage, ids)
    _play_the_morning(stage, ids)


def _fill_in_stories(stage: Stage, ids: dict[str, str]) -> None:
    for first, (types, explosion, weapon) in MAIDS.items():
        stage.edit("character", ids[first], types=types.split(), explosion=explosion, weapon=weapon)
    stage.edit(
        "character",
        ids["Odile"],
        age=29,
        roots="Left in a laundry basket, and rose through the ranks",
        qualities=["Can hear a crease forming", "Apologises to furniture"],
        powers=[
            "Hospital corners: whatever she tucks in stays tucked",
            "Just How You Like It: one sip of her tea, and a stranger feels at home",
        ],
        colours={"uniform": "Navy", "eyes": "Grey", "hair": "Chestnut"},
        items=[
            {
                "name": "Grandmother's flatiron",
                "kind": "equipment",
                "equipped": True,
                "text": "Eleven pounds of family history.",
                "bonus": {"to": "athletics", "amount": 1, "when": "physical"},
            },
            {
                "name": "Emergency shortbread",
                "kind": "consumable",
                "uses": 2,
                "text": "Steadies the hands.",
                "bonus": {"to": "die", "amount": 2},
            },
        ],
    )
    key = {"name": "Skeleton key", "bonus": {"to": "cunning", "amount": 1}}
    stage.edit("character", ids["Bryony"], items=[key | {"text": "The skeleton wants it back."}])
    stage.edit(
        "character",
        ids["Lord"],
        power_sources=[{"name": "Patents"}, {"name": "Old money"}],
        favorite_type="Plucky",
        explosion="Retires to the shed and invents something worse",
    )
    stage.edit("character", ids["Admiral"], keeper=ids["Old"])
    stage.edit("character", ids["Doily"], keeper=ids["Odile"])


def _play_the_morning(stage: Stage, ids: dict[str, str]) -> None:
    gm, player, guest = stage.gm, stage.player, stage.guest
    odile, bryony, hana, ingrid = (ids[name] for name in ("Odile", "Bryony", "Hana", "Ingrid"))
    maids = [ids[first] for first in MAIDS]

    stage.do(gm, "start-session", name="The eel question")
    stage.do(gm, "start-scene", name="Breakfast", description="Tuesday, far too early.")
    stage.do(gm, "maid/weather", only="ordinary")
    stage.do(gm, "maid/favor", characters=maids, reason="service", note="The fires are lit.")
    stage.do(gm, "maid/favor", characters=[bryony], amount=9, note="She found his hat.")
    stage.do(gm, "maid/favor", characters=[hana], amount=4, dock=True, note="The piano, again.")
    stage.do(gm, "maid/favor", characters=[odile, hana], reason="goal", note="The eels are out.")

    stage.do(gm, "end-session", summary="Nobody will say how the eels got into the harmonium.")

    stage.do(gm, "start-session", name="Inspection day")
    stage.do(gm, "start-scene", name="The inspection", description="Tuesday, ten past nine.")
    stage.do(
        gm,
        "post",
        text="A telegram: the **Society of Great Houses** will inspect the Hall at noon. "
        "The Master's self-buttering toast rack has got out again.",
    )
    stage.do(gm, "maid/stress", character=ingrid, amount=34, note="It has buttered her chimneys.")
    stage.do(guest, "post", character=bryony, text="“I'll lure it into the pantry. Trust me.”")
    lure = {"character": bryony, "attribute": "cunning"}
    stage.do(guest, "maid/check", **lure, target=8, items=["Skeleton key"])
    stage.do(player, "post", character=odile, text="Odile dives after it, and loses her headdress.")
    stage.edit("character", odile, uniform={"headdress": "off"}, stress=3)
    stage.do(guest, "maid/event", kind="random", character=bryony, note="For a diversion.")
    stage.do(
        guest,
        "maid/contest",
        sides=[[lure], [{"character": odile}]],
        note="Who gets the credit for catching it?",
    )
    ask = {"attribute": "skill", "target": 6}
    stage.do(gm, "request-roll", characters=[odile], action="maid/check", params=ask)
