"""The servers and campaigns that the benchmarks run against, in a folder that is thrown away."""

import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from copy import copy
from io import BytesIO
from itertools import cycle
from pathlib import Path
from random import Random
from shutil import copytree, ignore_patterns
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from PIL import Image

from bellpull.models import Token, User
from campaigns.demo import DemoStage
from campaigns.models import Campaign, Entry, Mention
from campaigns.pictures.keeping import keep
from campaigns.pictures.uploads import Drawn
from rules.games import GAMES
from tests.benchmarks.wire import HOST, request
from tests.commands import from_cold
from tests.server import ROOT, Server

SYLLABLES = ["ba", "lo", "mi", "ren", "tu", "sha", "ko", "vel", "an", "dri", "po", "ze"]


def report(work, ratio, bar, detail="", *, at_least=False):
    met = ratio >= bar if at_least else ratio <= bar
    verdict = f"{'≥' if at_least else '≤'} {bar:<5}{'met' if met else 'MISSED':8}"
    print(f"{work:54}{ratio:7.2f}  {verdict}{detail}", flush=True)


@contextmanager
def ours(data=None, **environment):
    server = Server(data or settings.DATA_FOLDER, from_cold, **environment).start()
    try:
        yield server
    finally:
        server.stop()


@contextmanager
def second(**environment):
    """Another of ours, on a copy of the data, since two servers may not share SQLite."""
    with TemporaryDirectory() as folder:
        data, database = Path(folder, "data"), Path(connection.settings_dict["NAME"]).name
        copytree(settings.DATA_FOLDER, data, ignore=ignore_patterns(f"{database}*"))
        connection.cursor().execute("VACUUM INTO %s", [str(data / database)])
        with ours(data, **environment) as server:
            yield server


@contextmanager
def _other(*line):
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([*line, str(port)], cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        try:
            for _ in range(300):
                with suppress(OSError), socket.create_connection((HOST, port)):
                    break
                time.sleep(0.1)
            process.port = port
            yield process
        finally:
            process.kill()


def stock():
    return _other(sys.executable, "-m", "tests.benchmarks.stock")


def peer():
    return _other("env", "NODE_ENV=production", "node", "tests/benchmarks/peer/server.js")


def process_status(pid, field):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def megabytes(pid):
    return process_status(pid, "VmRSS") / 1024


def credentials(account):
    """Headers for the API, and for the pages."""
    browser = Client()
    browser.force_login(account, "django.contrib.auth.backends.ModelBackend")
    cookie = f"{settings.SESSION_COOKIE_NAME}={browser.cookies[settings.SESSION_COOKIE_NAME].value}"
    return {"Authorization": f"Bearer {Token(account=account, name='bench').issue()}"}, {
        "Cookie": cookie
    }


def picture(seat):
    """The markup that shows a new one in a post."""
    webp = BytesIO()
    Image.new("RGB", (60, 40)).save(webp, "WEBP")
    return f"![A view](picture:{keep(seat, *[Drawn(60, 40, webp.getvalue())] * 2).id})"


class Mansion:
    """The demo's sixteen inhabitants, with a log of any length."""

    def __init__(self, entries=0):
        number = User.objects.count()
        self.people = [User.objects.create_user(f"bench-{number + n}") for n in range(3)]
        with transaction.atomic():
            stage = DemoStage(GAMES["maid"], "Bench", *self.people)
            GAMES["maid"].demo.play_out(stage)
            self.id = stage.seats[stage.gm].campaign.id
            self.maid = stage.add(
                stage.player, "character", kind="maid", name="Wren", attributes={"skill": 3}
            )
            if entries:
                self._lengthen(stage, entries)
        self.api, self.url = f"/api/v1/campaigns/{self.id}/", f"/campaigns/{self.id}/"
        (self.token, self.cookie), (self.gms_token, self.gms_cookie) = map(
            credentials, self.people[1::-1]
        )
        check = {"character": self.maid, "attribute": "skill", "target": 8}
        self.roll = request("POST", f"{self.api}actions/maid/check/", self.token, check)
        self.read = request("GET", f"/api/v1/characters/{self.maid}/", self.token)

    def _lengthen(self, stage, entries):
        """A hundred real entries, of posts, checks, awards and edits, copied over and over."""
        for n in range(100):
            stage.do(stage.gm, "start-scene", name=f"Scene {n}")
        view = picture(stage.seats[stage.player])
        random, start = Random(0), Campaign.objects.get(id=self.id).seq
        words = ["".join(random.choices(SYLLABLES, k=3)) for _ in range(500)]
        for n in range(10):
            for post in range(4 * n, 4 * n + 4):
                stage.do(
                    stage.player,
                    "post",
                    character=self.maid,
                    text=" ".join(random.choices(words, k=40)) + view * (post % 10 == 9),
                )
                stage.do(
                    stage.player, "maid/check", character=self.maid, attribute="skill", target=8
                )
            stage.do(stage.gm, "maid/favor", characters=[self.maid], reason="service")
            stage.edit("character", self.maid, weapon=f"Mop {n}")
        campaign = Campaign.objects.get(id=self.id)
        originals = cycle(list(campaign.entries.filter(seq__gt=start)))
        for first in range(campaign.seq + 1, entries + 1, 1000):
            batch = [copy(next(originals)) for _ in range(min(1000, entries + 1 - first))]
            for seq, entry in enumerate(batch, first):
                entry.pk, entry.seq = None, seq
            Entry.objects.bulk_create(batch)
            Mention.objects.bulk_create(
                Mention(entry=entry, campaign=campaign, target=target, seq=entry.seq)
                for entry in batch
                for target in entry.about
            )
        Campaign.objects.filter(id=self.id).update(seq=entries)
        campaign.memberships.update(read_seq=entries)
