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
from campaigns.models import Membership
from campaigns.play.access import Seat
from rules.errors import Problem
from rules.games import GAMES
from rules.people import Role
from tests.bellpull.archive.files import import_zip, saved
from tests.factories import PASSWORD
from tests.people import api_client
from tests.properties.test_random_play import step
from tests.released.everything import API, Sampler, unsampled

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
        demos[demo] = Sampler(gm, player, demo).add_all()
        files |= exports(gm, game, demo, demos[demo]["sheet"])
        copy = import_zip(gm, files[f"{game}.zip"]).json()["id"]
        play_at_random(gm, player, copy)
        files[f"{game}-at-random.zip"] = saved(gm.api.get(f"{API}campaigns/{copy}/export/"))

    assert not unsampled(), f"Add one of each to everything.py: {unsampled()}"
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


def exports(gm, game, campaign, sheet):
    routes = {
        f"{game}.zip": f"campaigns/{campaign}/export/",
        f"{game}-vault.zip": f"campaigns/{campaign}/notebook/export/",
        f"{game}-cast.csv": f"campaigns/{campaign}/characters/export/",
        f"{game}-character.json": f"characters/{sheet}/export/",
    }
    pack = gm.api.post(f"{API}campaigns/{campaign}/packs/export/", {}).getvalue()
    files = {name: gm.api.get(API + route).getvalue() for name, route in routes.items()}
    return files | {f"{game}-pack.json": pack}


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
        own = ["ruleset"] if campaign["game"] == "custom" else ["house-rules"]
        for route in ("characters", "log", "notebook", "pictures", *lists, *own):
            address = f"campaigns/{campaign['id']}/{route}/"
            found[address] = every_page(api, API + address)
    return found | {"me/notices/": every_page(api, f"{API}me/notices/")}


def every_page(api, address):
    """All the results of a list, or else the one answer."""
    page = api.get(address).json()
    if "results" not in page:
        return page
    return page["results"] + (every_page(api, page["next"]) if page["next"] else [])
