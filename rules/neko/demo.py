"""The Last Tram to Moonside: a night shift, one stop past the end of the line."""

from rules.game import Stage
from rules.neko.attributes import Attribute

PITCH = "The last tram of the night has one more stop than the timetable admits."


def _sheet(levels: str, main: str, **skills: int) -> dict[str, object]:
    attributes = dict(zip(Attribute, map(int, levels), strict=True))
    named = {name.replace("_", " "): dice for name, dice in skills.items()}
    return {"attributes": attributes, "main": main, "skills": named}


def play_out(stage: Stage) -> None:
    gm, player, guest = stage.gm, stage.player, stage.guest
    noor = stage.add(
        player,
        "character",
        kind="hero",
        name="Noor Hallam",
        description="A night-shift tram driver, and a witch on her mother's side.",
        deal="She would like just one shift in which nothing is foretold.",
        looks="A regulation cap, over hair that points at coming rain.",
        family="Six aunts, all of whom saw this coming.",
        social_life="Quiz night at the depot, from which she is banned.",
        wants="A day job.",
        obstacle="The tram won't start for anyone else.",
        **_sheet("231422", "sigh", Witchcraft=2, Talking_to_the_weather=1),
    )
    teo = stage.add(
        guest,
        "character",
        kind="hero",
        name="Teo Brandt",
        description="An accountant from next Thursday.",
        **_sheet("412124", "weird", Time_travel=3),
    )
    stage.add(
        gm,
        "character",
        kind="hero",
        name="Mina Okada",
        description="Runs the noodle stand. Keeps a giant robot for deliveries.",
        offered=True,
        **_sheet("513131", "yes", Piloting_a_giant_robot=3),
    )
    inspector = stage.add(
        gm,
        "character",
        kind="npc",
        name="The Ticket Inspector",
        description="Three metres of cat in a peaked cap.",
        formidable=True,
        **_sheet("244112", "hah", Commanding_cats=3),
    )

    stage.add(
        gm,
        "table",
        name="Who is waiting at the next stop",
        rows=[
            "A heron with a season ticket",
            "[[1d4+1]] lanterns, on their way to a festival",
            "Tomorrow's Teo, who looks worried",
            "Nobody, but the seat creaks",
        ],
    )

    tram = stage.picture("tram")
    stage.edit("campaign", description=PITCH, picture=tram)
    stage.do(gm, "start-session", name="The night shift")
    stage.do(
        gm,
        "start-scene",
        name="One stop too far",
        description="The rails now run uphill, to the moon.",
        picture=tram,
    )
    stage.do(
        gm,
        "post",
        text="The number 9 passes its terminus without slowing. The street lamps drop away "
        "below, and something large and soft comes down the aisle.",
    )
    stage.do(player, "post", character=noor, text="“Mother said to bring a scarf. *This* is why.”")
    stage.do(
        gm, "post", character=inspector, text="“Tickets, please. For *all nine* of your lives.”"
    )
    stage.do(guest, "post", character=teo, text="“I bought mine tomorrow. One moment.”")
    fetch = {"character": teo, "attribute": "weird", "skill": "Time travel", "needed": 2}
    rolled = stage.do(gm, "neko/roll", **fetch, dice=[6, 4, 4, 3, 2, 2, 1])
    stage.do(guest, "neko/desperate", entry=rolled["seq"])
    stage.do(gm, "post", character=inspector, text="“In order. And now the *driver's* licence.”")
    ask = {"attribute": "sigh", "needed": 2}
    stage.do(gm, "request-roll", characters=[noor], action="neko/roll", params=ask)
