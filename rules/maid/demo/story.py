"""Two sessions. The second is still going on, in four rooms at once."""

from typing import Any

from rules.common.scenes import as_on_the_pages, start_scene
from rules.fields import Json
from rules.game import Stage
from rules.maid.demo.cast import MAIDS
from rules.maid.demo.notebook import shown


class Story:
    def __init__(self, stage: Stage, cast: dict[str, str]) -> None:
        self.stage, self.cast = stage, cast
        self.players = {"Odile": stage.player, "Bryony": stage.guest}
        self.rooms: dict[str, str] = {}
        self.scene = ""

    def play_out(self) -> None:
        self.gm("start-session", name="The eel question")
        self.morning_room()
        self.gm("end-session", summary="Nobody will say how the eels got into the harmonium.")
        self.gm("start-session", name="Inspection day")
        self.front_hall()
        self.observatory()
        self.ballroom()
        self.causeway()
        self.pantry()

    def morning_room(self) -> None:
        self.enter("The morning room", "harmonium", "Monday, far too early.")
        self.gm("maid/weather", only="ordinary")
        self.favor(*MAIDS, reason="service", note="The fires are lit.")
        self.say("Lord", "“Has the harmonium always had *eyes*?”")
        self.say("Odile", "“Only on Mondays, my lord,” says Odile, and fetches the sugar tongs.")
        self.say("Bryony", "“And here is your hat, my lord. It was hardly buried at all.”")
        self.favor("Bryony", amount=9, note="She found his hat.")
        self.favor("Hana", amount=4, dock=True, note="The piano, again.")
        self.favor("Odile", "Hana", reason="goal", note="The eels are out.")

    def front_hall(self) -> None:
        self.enter(
            "The front hall", "hall", "Tuesday, ten past nine. The doorbell is still swinging."
        )
        self.stage.edit("scene", self.rooms["The morning room"], closed=True)
        self.narrate(
            "The telegram is damp, like everything that crosses the causeway.\n\n"
            "> SOCIETY OF GREAT HOUSES INSPECTS AT NOON STOP DO NOT TIDY STOP WE CAN TELL"
        )
        self.say("Lord", "“Noon! Splendid. That gives me time to tell you all something.”")
        self.say("Mr", "Mr Crake's eyebrow trembles, and holds. “What has got out, my lord?”")
        self.say(
            "Lord",
            "“It has not *got out*, Crake. It has gone ahead of schedule.” He unrolls a drawing."
            f"\n\n{shown(self.stage, 'toast-rack', 'A toast rack with legs')}",
        )
        self.gm("maid/stress", character=self.cast["Ingrid"], amount=34, note="Buttered chimneys.")
        self.say("Odile", "“We have three hours. Hana, drain the ballroom. Bryony, with me.”")
        self.say("Great-Aunt", "“In my day,” says Great-Aunt Hespera, “toast knew its place.”")
        self.guest("maid/event", kind="random", character=self.cast["Bryony"], note="A diversion.")
        staying = [self.cast[each] for each in ("Lord", "Mr", "Great-Aunt", "Ingrid")]
        self.stage.edit("scene", self.scene, characters=staying)

    def observatory(self) -> None:
        opening = "The swallows are not listening. Zuleika has checked."
        self.enter("The observatory", "observatory", opening, "Zuleika", private=True)
        self.say(
            "Zuleika",
            "One figure on the causeway, in grey gloves. She knows that walk. “Lisbon,” she tells "
            "the telescope. “She still has my umbrella.”",
        )

    def ballroom(self) -> None:
        opening = "Half tide. The piano has put to sea."
        self.enter("The ballroom", "ballroom", opening, "Hana", "Marisol", "Admiral")
        self.say("Hana", "Hana wades in to the apron strings. “Permission to come aboard, sir?”")
        self.say("Admiral", "The Admiral considers the request, and bites it.")
        self.say("Marisol", "“Be kind to him, Hana. It's his birthday on Thursday.”")

    def causeway(self) -> None:
        opening = "Noon strikes thirteen. Someone in grey gloves is writing that down."
        self.enter("The inspector arrives", "hall", opening, hidden=True, outside=True)

    def pantry(self) -> None:
        opening = "A trail of butter leads under the door, and up the wall."
        self.enter("The pantry", "pantry", opening, "Odile", "Bryony", "Mrs", "Doily")
        self.say(
            "Mrs",
            "“It has done the hams,” says Mrs Okonkwo-Bell. “It has done the *cat*. If it touches "
            "my soup, I shall give notice, and then I shall give it something else.”",
        )
        self.say(
            "Bryony",
            "Bryony lays a line of crumpets from the flour to the door, and stands behind it with "
            "a colander. “Trust me. I've caught worse with less.”",
        )
        bryony, odile = ({"character": self.cast[each]} for each in ("Bryony", "Odile"))
        lure = bryony | {"attribute": "cunning"}
        self.guest("maid/check", **lure, target=6, items=["Skeleton key"])
        self.narrate(
            "Two small eyes rise behind the damson jam. The toast rack tries one crumpet with the "
            "tip of its knife, as a bather tries the sea.\n\n"
            ":::secret\nIt is frightened, not wicked. Let whoever is gentle have it.\n:::"
        )
        dive = self.say(
            "Odile",
            "Twenty-nine years of good posture, and Odile *dives*. Her headdress goes on without "
            "her, into the pickled walnuts.\n\n“Nobody,” she says from the floor, “saw that.”",
        )
        shaken = {"uniform": {"headdress": "off"}, "stress": 3}
        self.gm("edit", kind="character", id=self.cast["Odile"], values=shaken)
        self.guest("react", entry=dive["seq"], emoji="laugh")
        sides = [[lure], [odile]]
        self.guest("maid/contest", sides=sides, note="Who gets the credit for catching it?")
        self.narrate(
            "It stops an inch from Odile's nose, ticking. Very slowly, it holds out a slice."
        )
        ask = {"attribute": "skill", "target": 6}
        self.gm("request-roll", characters=[self.cast["Odile"]], action="maid/check", params=ask)

    def enter(self, name: str, picture: str, opening: str, *present: str, **more: bool) -> None:
        started = self.stage.do(
            self.stage.gm,
            as_on_the_pages(start_scene),
            name=name,
            description=opening,
            picture=self.stage.picture(picture),
            characters=[self.cast[each] for each in present],
            **more,
        )
        self.scene = self.rooms[name] = started["scene"]

    def gm(self, action: str, /, **body: Any) -> Json:
        return self.stage.do(self.stage.gm, action, scene=self.scene or None, **body)

    def guest(self, action: str, /, **body: Any) -> Json:
        return self.stage.do(self.stage.guest, action, scene=self.scene, **body)

    def narrate(self, text: str) -> None:
        self.gm("post", text=text)

    def say(self, who: str, text: str) -> Json:
        by = self.players.get(who, self.stage.gm)
        return self.stage.do(by, "post", scene=self.scene, character=self.cast[who], text=text)

    def favor(self, *who: str, **body: Any) -> None:
        self.gm("maid/favor", characters=[self.cast[each] for each in who], **body)
