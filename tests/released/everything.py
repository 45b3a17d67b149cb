"""Some of everything that can be stored, added to a demo."""

from datetime import timedelta

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from bellpull.models import Device
from bellpull.notices.web_push import server_key
from campaigns.models import Record, Webhook
from rules.campaign import CampaignState, Member
from rules.games import GAMES
from rules.log import LogEntry
from tests.campaigns.pictures.files import halves
from tests.characters.test_portraits import picture, upload
from tests.old_threads import xenforo

API = "/api/v1/"
PASSING = {"bellpull.WriteCount", "campaigns.ImportProgress"}  # They last for a minute.
IN_TABLES_OF_THEIR_OWN = (CampaignState, Member, LogEntry)
NOWHERE = "https://127.0.0.1:1/"  # The guard refuses it, so a test that plays on sends nothing.
KEYS = {
    "p256dh": "BD3ncn5_JCRIleezcPjG8RW1FQhBFdNW-cEu80A1Vp9c"
    "9j08vYxFHLITWI52I0sy7nVxAWUkWZTKHnH5Ksm00qk",
    "auth": "68AquFDoDWs7vd9-vma-DA",
}
HOUSE_RULES = {
    "maid": {"headdress_penalty": 1},
    "d20": {"default_dc": 12},
    "neko": {"skill_price": 3},
}


class Sampler:
    def __init__(self, gm, player, campaign_id):
        self.gm, self.player, self.id = gm, player, campaign_id
        self.campaign = f"{API}campaigns/{campaign_id}/"
        self.game = gm.api.get(self.campaign).json()["game"]
        cast = gm.api.get(f"{self.campaign}characters/").json()["results"]
        self.sheet, self.kind = next((c["id"], c["kind"]) for c in cast if c["owner"] == player.id)

    def send(self, person, route, verb="post", format="json", **body):
        address = route if route.startswith("/") else self.campaign + route
        response = getattr(person.api, verb)(address, body, format=format)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def do(self, person, action, /, **body):
        return self.send(person, f"actions/{action}/", **body)["seq"]

    def add_all(self):
        """Gives what the tests need to play on."""
        # With the clock stopped, it reads the same on any later day.
        self.send(self.gm, "", "patch", settings={"minute_seconds": None}, limits="No spiders.")
        for add in (self.cast, self.story, self.notebook, self.library, self.prep, self.notices):
            add()
        if own := {"maid": self.romance_and_debt, "d20": self.a_second_battle}.get(self.game):
            own()
        self.send(self.gm, "public-links/", on=True)
        copy = self.gm.api.get(f"{self.campaign}copy/", {"character": self.sheet}).json()
        invite = self.send(self.gm, "invites/", expires_at=None)
        edit = {"kind": "character", "id": self.sheet, "values": {"notes": "Owes a hat."}}
        return {
            "sheet": self.sheet,
            "undoable": self.do(self.gm, "edit", **edit),
            "links": [invite["url"], copy["url"], copy["overlay"]],
        }

    def cast(self):
        gm, player = self.gm, self.player
        upload(player, self.sheet, picture(size=(60, 80)))
        file = SimpleUploadedFile("cross.png", halves())
        face = self.send(player, "pictures/", format="multipart", file=file)["id"]
        own = {"colour": "teal", "faces": [{"name": "Cross", "picture": face}]}
        self.send(
            player,
            f"{API}characters/{self.sheet}/",
            "patch",
            private_notes="Afraid of 蜘蛛.",
            **own,
        )
        self.send(gm, "characters/", kind="npc", name="The stranger", hidden=True)
        gone = self.send(gm, "characters/", kind="npc", name="The postman")
        self.send(gm, f"{API}characters/{gone['id']}/", "delete")

    def story(self):
        gm, player, do = self.gm, self.player, self.do
        lamps = do(player, "post", text="[[2d6]] lamps", character=self.sheet, face="Cross")
        do(player, "edit-post", entry=lamps, text="Some lanterns")
        do(
            gm,
            "post",
            text=f"@{player.username} ||Look.||\n:::secret\n[[1d6]] moths",
            reply_to=lamps,
        )
        do(gm, "react", entry=lamps, emoji="heart")
        do(gm, "post", text="Psst.", to=[player.id])
        do(player, "roll", expression="4d6dl1", audience="blind")
        do(gm, "reveal", entry=do(gm, "roll", expression="d66", audience="gm"))
        do(gm, "undo", entry=do(gm, "roll", expression="1d20"))
        attic = self.send(gm, "scenes/", name="Attic", private=True, characters=[self.sheet])["id"]
        draught = do(gm, "post", text="A draught.", scene=attic)
        self.send(player, "actions/dismiss-prompt/", kind="reply", entry=draught)
        thread = SimpleUploadedFile("page.html", xenforo((1, "Bram", "Tea?")).encode())
        self.send(gm, "threads/import/", format="multipart", file=thread)

    def notebook(self):
        gm = self.gm
        page = self.send(
            gm, "notebook/", title="Clue", hidden=True, text="A key.\n:::secret\nBent."
        )
        self.send(gm, f"notebook/{page['id']}/", "patch", title="The key", aliases=["Latchkey"])
        self.do(gm, "show-page", page=page["id"], to=[self.player.id])
        self.send(self.player, "notebook/", title="Diary", shared=True, text="See [[The key]].")
        torn = self.send(gm, "notebook/", title="Torn out")["id"]
        self.send(gm, f"notebook/{torn}/", "delete")

    def library(self):
        gm = self.gm
        lamp = self.send(gm, "library/", kind="item", name="Storm lamp")["id"]
        self.do(gm, "add-from-library", character=self.sheet, source=lamp)
        self.send(gm, f"library/{lamp}/", "patch", text="It hums.")  # Its copy waits for a word.
        if change := HOUSE_RULES.get(self.game):
            self.send(gm, "house-rules/", "patch", **change, note="We like it so.")
        if self.game == "d20":
            self.do(gm, "grant-points", characters=[self.sheet], points=2)
        if self.game == "custom":
            rules = gm.api.get(f"{self.campaign}ruleset/").json()
            fields = [
                *rules["fields"],
                {"key": "doom", "label": "Doom", "type": "number", "seen_by": "gm"},
            ]
            omen = {
                "key": "omen",
                "label": "Omen",
                "rolls": {"roll": "1d6 + @doom"},
                "outcomes": [{"label": "Hm"}],
            }
            self.send(
                gm,
                "ruleset/",
                "put",
                name=rules["name"],
                fields=fields,
                moves=[*rules["moves"], omen],
            )
            self.do(self.player, "custom/move", character=self.sheet, move="omen")

    def prep(self):
        gm = self.gm
        self.do(gm, "start-scene", name="The vault", hidden=True)
        # Far off, so that it is still to come whenever the tests run.
        self.do(gm, "plan-session", at=(timezone.now() + timedelta(days=36_500)).isoformat())
        self.do(self.player, "attend", coming="maybe")
        if self.game == "maid":
            self.send(gm, "", "patch", settings={"approve_characters": True})
            self.send(self.player, "characters/", kind=self.kind, name="Wren")

    def romance_and_debt(self):
        gm = self.gm
        self.send(gm, "", "patch", settings={"romance": True})
        maid = {"kind": "maid", "romance": True, "attributes": {"affection": 2, "will": 2}}
        ivy, fern = (self.send(gm, "characters/", name=n, **maid)["id"] for n in ("Ivy", "Fern"))
        charm = {"character": ivy, "attribute": "affection"}
        self.do(gm, "maid/seduce", seducer=charm, target=charm | {"character": fern}, dice=[6, 1])
        self.do(gm, "maid/moment", character=ivy, partner=fern, moment="devotion", size=1)
        self.do(gm, "maid/check", **charm, helpers=[{"character": self.sheet}])
        self.do(gm, "maid/favor", characters=[fern], amount=50, dock=True)

    def a_second_battle(self):
        """It leaves a lethal blow, a find and a twist for the GM to rule on."""
        gm, names = self.gm, ("Scout", "Spy", "Rat", "Lurker")
        made = (
            self.send(gm, "characters/", kind="npc", name=n, max_hp=1, hidden=n == "Lurker")
            for n in names
        )
        scout, spy, rat, lurker = (each["id"] for each in made)
        sides = [
            {"name": "Us", "characters": [scout, spy]},
            {"name": "Them", "characters": [rat, lurker]},
        ]
        battle = self.send(gm, "actions/d20/start-battle/", name="Cellar", sides=sides)["result"][
            "battle"
        ]
        self.do(gm, "d20/place", battle=battle, character=lurker, area="The field", hiding=5)
        blow = {"do": "attack", "targets": [rat], "lethal": True, "dice": [19]}
        self.do(gm, "d20/declare", battle=battle, character=scout, **blow)
        self.do(gm, "d20/declare", battle=battle, character=spy, do="find", dice=[19])
        self.do(gm, "d20/end-round", battle=battle)
        self.do(gm, "d20/check", character=scout, skill="larceny", dc=10, dice=[1])

    def notices(self):
        webhook = Webhook.objects.create(
            campaign_id=self.id, url=NOWHERE, format="discord", active=False
        )
        webhook.messages.create(seq=1, part=0, message_id="1", digest="0")
        Webhook.objects.create(campaign_id=self.id, url=NOWHERE, active=False)
        server_key()
        signed_in_as = self.player.get_session_auth_hash()
        Device.objects.create(
            account=self.player, endpoint=NOWHERE + self.id, signed_in_as=signed_in_as, **KEYS
        )
        self.send(self.player, f"{API}me/notices/", quiet_from="22:00", quiet_until="07:00")


def unsampled():
    """The kinds of record, and the tables, of which there is none."""
    kinds = {
        kind
        for game in GAMES.values()
        for kind, model in game.all_records.items()
        if not issubclass(model, IN_TABLES_OF_THEIR_OWN)
    }
    ours = (
        m for m in apps.get_models() if m._meta.app_label in ("bellpull", "campaigns", "characters")
    )
    empty = {model._meta.label for model in ours if not model.objects.exists()}
    return sorted(kinds - {*Record.objects.values_list("kind", flat=True)} | empty - PASSING)
