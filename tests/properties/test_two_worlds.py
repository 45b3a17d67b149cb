"""All that a player, a spectator, a webhook and a public link get is the same in two worlds."""

import itertools
import re
from io import BytesIO
from unittest import mock
from urllib.parse import urlencode
from zipfile import ZipFile, is_zipfile

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver

from bellpull.models import User
from bellpull.notices.pushing import payload
from bellpull.notices.web_push import server_key
from campaigns.cache import Cache
from campaigns.models import Campaign, Entry, Mention, Record, Webhook
from campaigns.models.notebook import index_pages
from campaigns.notices.reasons import notices_for
from campaigns.regions.registry import SHARED, Address, _regions
from campaigns.sharing.public import overlay_path, public_path
from campaigns.webhooks import delivery
from campaigns.webhooks.sending import Attempt
from characters.models import Character
from rules.games import GAMES
from rules.holdings import Held
from tests.bellpull.test_access import all_routes
from tests.campaigns.pictures.files import picture
from tests.factories import UserFactory
from tests.people import api_client
from tests.properties.two_worlds import (
    GEAR,
    IN_THE_SECOND,
    NAME,
    PICTURES,
    TEXT,
    TwoWorlds,
    has,
    translated,
)
from tests.properties.world import SEEDS
from tests.rules.table import GM, OTHER, PLAYER, SPECTATOR

MOVES = 250
# Each takes a minute, and what differs on PostgreSQL, such as search, is the same for every game.
FETCHED_GAMES = ["maid"] if connection.vendor == "postgresql" else GAMES
# Every other route is fetched, so a new one joins by itself. These are slow, and of no campaign.
OF_NO_CAMPAIGN = {"api/v1/schema/", "api/v1/docs/"}
# These take a code that is made for the purpose. Public links have their own part, below.
BY_CODE = re.compile(r"{(code|token|token_id|invite_id|webhook_id|portrait_id|rest)}")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_no_move_shows_a_secret_word(game, seed):
    worlds = TwoWorlds(game, seed, deeply=False)
    worlds.play_on(MOVES)
    assert worlds.kept > MOVES / 8
    assert worlds.secret > worlds.kept / 8 > worlds.left_out


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", FETCHED_GAMES)
def test_no_route_tells_the_worlds_apart(db, caplog, game, seed):
    worlds = TwoWorlds(game, seed + 1000, deeply=True)
    worlds.play_on(MOVES)
    assert worlds.secret > worlds.kept / 8 > worlds.left_out / 2

    accounts = {a.id: UserFactory(id=a.id, username=a.name) for a in (GM, PLAYER, OTHER, SPECTATOR)}
    for number, player in enumerate((PLAYER, OTHER), start=10**17):
        User.objects.filter(id=player.id).update(discord_id=number)
    server_key()
    api = {name: api_client(account) for name, account in accounts.items()}
    first, second = (fetched(world, worlds.first, accounts, api) for world in worlds.both)
    assert first.keys() == second.keys()
    for route, answer in first.items():
        assert answer[0] == second[route][0], route
        assert answer[1].splitlines() == second[route][1].splitlines(), route
    # The worlds do differ, and these routes would show it.
    assert sum(status == 200 for status, _text in first.values()) > 100
    assert has([entry.text for entry in worlds.first.store.log], NAME)
    assert any(entry.secrets for entry in worlds.first.store.log)
    assert sum("event: regions" in text for _status, text in first.values()) > 30
    served = [first[PLAYER.id, f"/campaigns/campaign/pictures/{each}/"][0] for each in PICTURES]
    assert served == [200, 404, 404]
    journal = first[PLAYER.id, f"/api/v1/campaigns/campaign/notebook/{worlds.journal}/"]
    assert "We came, on day" in journal[1]
    assert TEXT in worlds.first.store.load("page", worlds.journal).data["text"]
    assert "can't be drawn" not in caplog.text


def fetched(world, first_world, accounts, api):
    Cache.clear_all()
    with transaction.atomic(), mock.patch("django.utils.timezone.now", return_value=world.now):
        campaign, found, only_written = saved(world, accounts), {}, set()
        for reader in (PLAYER, SPECTATOR):
            pages = Client()
            pages.force_login(accounts[reader.id], "django.contrib.auth.backends.ModelBackend")
            for route, address in addresses(first_world, briefly=reader is SPECTATOR):
                client = api[reader.id] if address.startswith("/api/") else pages
                if route not in only_written:
                    found[reader.id, address] = answer_of(client.get(address))
                    only_written |= {route} if found[reader.id, address][0] == 405 else set()
        for kind, record_id in records_to_try(first_world, "entry", "character"):
            link = public_path(campaign, kind, record_id)
            found["public", link] = answer_of(Client().get(link))
        for who in ("party", *(each for _kind, each in records_to_try(first_world, "character"))):
            link = overlay_path(campaign, who)
            found["public", link] = answer_of(Client().get(link))
        for place in campaign.memberships.filter(account__in=[PLAYER.id, SPECTATOR.id]):
            notices = notices_for(place)
            told = [notices, notices and payload(place, notices)]
            found["notices", place.account_id] = 200, str(told)
        found |= {("webhook", n): (200, body) for n, body in enumerate(sent_by_webhooks(campaign))}
        transaction.set_rollback(True)
    return found


def saved(world, accounts):
    play = world.play()
    campaign = Campaign(id="campaign", game=world.game.key, seq=play.seq - 1, public_key="key")
    campaign.created_at = world.now
    campaign.fill(play.hold("campaign", campaign.id))
    campaign.save()
    for order, row in enumerate(world.store.rows.values()):
        made = world.now.replace(year=2029, microsecond=order)
        if row.stored_as == "member" and row.exists:
            role = row.data["role"]
            campaign.memberships.create(account=accounts[row.id], role=role, joined_at=made)
        elif row.stored_as not in ("campaign", "entry", "member"):
            table = Character if row.stored_as == "character" else Record
            document = table(id=row.id, campaign=campaign, created_at=made)
            document.fill(Held(world.game.revive(row), None, row.exists, row.exists))
            document.save()
    index_pages(campaign.records.all())
    for each in world.store.pictures.values():
        webp = picture("WEBP", size=(each.width, each.height))
        drawn = {"width": each.width, "height": each.height, "image": webp, "small": webp}
        campaign.pictures.create(id=each.id, uploader_id=each.uploader, size=len(webp), **drawn)
    entries = [Entry(campaign=campaign) for _each in world.store.log]
    for row, entry in zip(entries, world.store.log, strict=True):
        row.fill(entry)
    Mention.objects.bulk_create(
        Mention(entry=row, campaign=campaign, target=target, seq=row.seq)
        for row in Entry.objects.bulk_create(entries)
        for target in row.about
    )
    return campaign


def records_to_try(world, *kinds):
    """A few of each kind, from the first to the last, and each hidden one by both its ids."""
    for kind in kinds:
        ids = [row.id for row in world.store.rows.values() if row.stored_as == kind]
        secret = [each for each in ids if has(each, *IN_THE_SECOND)]
        step = len(ids) // (12 if kind in ("entry", "page") else 3) + 1
        for each in dict.fromkeys([*ids[::step], *secret, *translated(secret, IN_THE_SECOND)]):
            yield kind, each


def addresses(world, *, briefly):
    """A route with a parameter that is not here fails the test, until it is given some values."""
    game = world.game

    def ids(kind):
        return [each for _kind, each in records_to_try(world, kind)]

    routed = {model.route: model for model in game.all_records.values() if model.route}
    values = {
        ("campaign_id",): [["campaign"]],
        ("character_id",): [[each] for each in ids("character")],
        ("table_id",): [[each] for each in ids("table")],
        ("session_id",): [[each] for each in ids("session")],
        ("scene_id",): [[each] for each in ids("scene")],
        ("picture_id",): [[each] for each in PICTURES],
        ("page_id",): [[each] for each in ids("page")],
        ("page_id", "version"): list(itertools.product(ids("page"), (1, 3, 6))),
        ("entry_id",): [[each] for each in ids("library")],
        ("kind",): [[each] for each in game.library_kinds],
        ("kind", "entry_id"): [["item", each] for each in ids("library")],
        ("starter",): [["barge"]],
        ("part",): [["fields"]],
        ("part", "key"): [["fields", "omens"], ["moves", "trade"]],
        ("seq",): [[each] for each in ids("entry")],
        ("slug",): [[page.slug] for page in game.pages],
        ("name",): [[name] for name, each in game.all_actions.items() if each.allows(PLAYER)],
        ("stored_as",): [["character"], ["scene"]],
        ("stored_as", "record_id"): list(records_to_try(world, "character")),
        ("route",): [[route] for route in routed],
        ("route", "record_id"): [[r, each] for r, m in routed.items() for each in ids(m.stored_as)],
        ("route", "record_id", "report"): [
            [route, each, report]
            for route, model in routed.items()
            for each, report in itertools.product(ids(model.stored_as), model.reports)
        ],
    }
    of_log = [
        *(f"character={each}" for each in ids("character")),
        *(f"scene={each}" for each in ids("scene")),
        *(f"page={each}" for each in ids("page")),
        *(f"q={word}" for word in (NAME, TEXT, "Tea")),
        *(f"show={topic}" for topic in ("story", "ooc", "dice")),
    ]
    seqs = range(0, len(world.store.log), 50)
    queries = {
        "log/": [*of_log, *(f"after={seq}" for seq in seqs)],
        "stream/": [f"after={seq}" for seq in seqs],
        "copy/": [
            f"{kind}={each}"
            for kind, each in records_to_try(world, "entry", "character", "scene", "session")
        ],
        "story/": [f"format={kind}&all={all_}" for kind in ("epub", "html") for all_ in (0, 1)],
        "search/": [
            f"q={words}&{more}"
            for words in (NAME, TEXT, GEAR, f"Tea {TEXT}", '"More tea"', "the", "Cake", "Hall")
            for more in ("", "kind=entry&offset=3", "kind=page", "kind=character")
        ],
        "library/": [f"q={GEAR}", "kind=item"],
        "notebook/": ["folder=House", f"folder=House/{NAME}"],
        "pending/": ["optional=true"],
        "edit/": ['path=["gm_notes"]', 'path=["items"]'],
        "campaigns/{campaign_id}/": ["at=end"],
    }
    for route in all_routes(get_resolver().url_patterns):
        if route in OF_NO_CAMPAIGN or BY_CODE.search(route):
            continue
        names = tuple(n for n in re.findall(r"{(\w+)}", route) if n != "campaign_id")
        for given in values[names][: 2 if briefly else None] if names else [[]]:
            address = "/" + route.format(
                campaign_id="campaign", **dict(zip(names, given, strict=True))
            )
            yield route, address
            for ending, more in queries.items():
                if route.endswith(ending) and not route.endswith("v1/campaigns/{campaign_id}/"):
                    yield from (
                        (route, f"{address}?{query}") for query in more[: 4 if briefly else None]
                    )
    strings = {
        "slug": [each.slug for each in (*game.pages, *game.parts)],
        "role": ["gm", "player", "spectator"],
        "query": ["", *of_log],
    }
    for address in regions(world, strings, briefly=briefly):
        yield "regions", f"/campaigns/campaign/stream/?{urlencode({'region': address})}"


def regions(world, strings, *, briefly):
    """Any member can name any region with any strings, so a new one joins by itself."""
    kinds = [kind for kind in world.game.all_records if kind not in ("entry", "member")]
    secrets = [each for _kind, each in records_to_try(world, *kinds) if "open" not in each]

    def worth_trying(name):
        named = [each for _kind, each in records_to_try(world, name.removesuffix("_id"))]
        return strings.get(name) or ["", *(named or ["1", *secrets])]

    for name, region in _regions.items():
        choices = [worth_trying(each) for each in list(region.signature.parameters)[1:]]
        # Each string of each argument, beside the first of the others'; and every pair with a slug.
        tried = [
            arguments
            for arguments in itertools.product(*choices)
            if sum(
                each not in (some[0], *strings["slug"])
                for each, some in zip(arguments, choices, strict=True)
            )
            < 2
        ]
        yield from (str(Address(name, each)) for each in tried[: 2 if briefly else None])
        yield SHARED + str(Address(name, tried[0]))


def answer_of(response):
    content = response.getvalue()
    if is_zipfile(BytesIO(content)):
        files = ZipFile(BytesIO(content))
        content = b"\n".join(name.encode() + files.read(name) for name in files.namelist())
    text = content.decode(errors="replace")
    text = re.sub(r'(csrf\w*"? ?(value)?=")\w{64}', r"\1", text)
    # A secret entry leaves a gap in `seq`, has an open page look again, and counts as a version.
    text = re.sub(r'id: \d+\ndata: {"touched": \["\*"\]}\n\n', "", text)
    if "/notebook/" not in response.wsgi_request.path:  # There, each reader has their own count.
        text = re.sub(r'"version": ?\d+', "", text)
    text = re.sub(r'(, )?"\*"(, )?(?=[^\[]*\]})', "", text)
    return response.status_code, text


def sent_by_webhooks(campaign):
    sent = []

    def send(address, message):
        sent.append(f"{message.method} {address} {message.body.decode()}")
        return Attempt(answer={"id": str(len(sent))})

    with mock.patch.object(delivery, "send", send):
        for kind in Webhook.Format:
            hook = campaign.webhooks.create(url="https://hooks.invalid/", format=kind)
            campaign.webhooks.update(next_try_at=campaign.created_at)
            delivery.catch_up(hook.id)
    assert len(sent) > campaign.seq / 2
    return sent
