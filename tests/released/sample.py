"""A server's worth of play: each demo with some of everything, and a copy played on at random."""

import contextlib
import gzip
import json
from random import Random

from django.db import connection, transaction

from bellpull import database
from bellpull.backups.files import back_up
from bellpull.demo import add_demos
from bellpull.models import Token
from campaigns.members.joining import join
from campaigns.models import Membership, Webhook
from campaigns.play.access import Seat
from rules.errors import Problem
from rules.games import GAMES
from rules.people import Role
from tests.bellpull.archive.files import import_zip, saved
from tests.characters.test_portraits import picture, upload
from tests.factories import PASSWORD
from tests.people import api_client
from tests.properties.test_random_play import step

API = "/api/v1/"
RANDOM_STEPS = 500
LARGEST_CAST = 40


def record(folder):
    database.prepare()
    gm, player = add_demos().values()
    gm.set_password(PASSWORD)
    gm.save()
    gm.api, player.api = api_client(gm), api_client(player)
    files, demos = {}, {}
    for game in GAMES:
        demo = Membership.objects.get(account=gm, campaign__game=game).campaign_id
        demos[demo] = add_some_of_everything(gm, player, f"{API}campaigns/{demo}/")
        Webhook.objects.create(campaign_id=demo, url="https://hooks.invalid/", active=False)
        files |= exports(gm, game, demo, demos[demo]["sheet"])
        copy = import_zip(gm, files[f"{game}.zip"]).json()["id"]
        play_at_random(gm, player, copy)
        files[f"{game}-at-random.zip"] = saved(gm.api.get(f"{API}campaigns/{copy}/export/"))

    kept = {
        "demos": demos,
        "readers": [
            {"token": Token(account=each, name="sample").issue(), "answers": answers(each.api)}
            for each in (gm, player)
        ],
    }
    folder.mkdir(parents=True, exist_ok=True)
    back_up(folder / f"{connection.vendor}-backup.zip")
    answered = folder / f"{connection.vendor}-answers.json.gz"
    answered.write_bytes(gzip.compress(json.dumps(kept).encode()))
    for name, content in files.items() if connection.vendor == "sqlite" else ():
        (folder / name).write_bytes(content)


def add_some_of_everything(gm, player, campaign):
    def send(person, route, verb="post", **body):
        response = getattr(person.api, verb)(route, body)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def do(person, action, **body):
        return send(person, f"{campaign}actions/{action}/", **body)["seq"]

    # With the clock stopped, it reads the same on any later day.
    send(gm, campaign, "patch", settings={"minute_seconds": None}, limits="No spiders.")
    cast = gm.api.get(f"{campaign}characters/").json()["results"]
    sheet = next(each["id"] for each in cast if each["owner"] == player.id)
    upload(player, sheet, picture(size=(60, 60)))
    send(player, f"{API}characters/{sheet}/", "patch", private_notes="Afraid of 蜘蛛.")
    do(player, "edit-post", entry=do(player, "post", text="[[2d6]] lamps"), text="Some lanterns")
    do(gm, "post", text="Psst.", to=[player.id])
    do(player, "roll", expression="4d6dl1", audience="blind")
    do(gm, "reveal", entry=do(gm, "roll", expression="d66", audience="gm"))
    send(gm, f"{campaign}characters/", kind="npc", name="The stranger", hidden=True)
    gone = send(gm, f"{campaign}characters/", kind="npc", name="The postman")
    send(gm, f"{API}characters/{gone['id']}/", "delete")
    do(gm, "undo", entry=do(gm, "roll", expression="1d20"))
    send(gm, f"{campaign}public-links/", on=True)
    return {
        "sheet": sheet,
        "undoable": do(gm, "edit", kind="character", id=sheet, values={"notes": "Owes a hat."}),
        "links": [
            send(gm, f"{campaign}invites/", expires_at=None)["url"],
            gm.api.get(f"{campaign}copy/", {"character": sheet}).json()["url"],
        ],
    }


def exports(gm, game, campaign, sheet):
    routes = {
        f"{game}.zip": f"campaigns/{campaign}/export/",
        f"{game}-cast.csv": f"campaigns/{campaign}/characters/export/",
        f"{game}-character.json": f"characters/{sheet}/export/",
    }
    return {name: gm.api.get(API + route).getvalue() for name, route in routes.items()}


def play_at_random(gm, player, campaign):
    """So that most actions and kinds of record are among what must go on opening."""
    random = Random(1)
    join(player, campaign, Role.PLAYER)
    members = Membership.objects.filter(campaign=campaign).select_related("campaign", "account")
    for _ in range(RANDOM_STEPS):
        with contextlib.suppress(Problem), transaction.atomic():
            seat = Seat.of(members.get(account=random.choice([gm, gm, gm, player])))
            step(seat, random)
            transaction.set_rollback(seat.campaign.characters.count() > LARGEST_CAST)


def answers(api):
    """By address, what the API says of every campaign."""
    found = {"campaigns/": api.get(f"{API}campaigns/").json()["results"]}
    for campaign in found["campaigns/"]:
        kinds = GAMES[campaign["game"]].all_records.values()
        lists = [model.route for model in kinds if model.route and not model.single]
        for route in ("characters", "log", *lists):
            address = f"campaigns/{campaign['id']}/{route}/"
            found[address] = every_page(api, API + address)
    return found


def every_page(api, address):
    results = []
    while address:
        page = api.get(address).json()
        results, address = results + page["results"], page["next"]
    return results
