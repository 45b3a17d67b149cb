"""The sixteen inhabitants."""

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


def add_cast(stage: Stage) -> dict[str, str]:
    """Gives each one's id, by the first word of their name."""
    gm, player, guest = stage.gm, stage.player, stage.guest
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
    return ids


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
