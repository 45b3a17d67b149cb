"""Every route and every action, with the whole cast, and with another campaign's ids."""

import json
import re
from contextlib import contextmanager
from copy import deepcopy
from random import Random

import pytest
from django.db import transaction
from django.urls import get_resolver

from bellpull.models import Token
from campaigns.models import Campaign, Membership, Webhook
from campaigns.play.access import Seat
from campaigns.webhooks import managing
from campaigns.webhooks.sending import Attempt
from characters.models import Portrait
from rules.games import GAMES
from rules.people import Role
from tests.bodies import Bodies
from tests.campaigns.pictures.files import added
from tests.people import Group
from tests.rules.custom.own_game import MARKET

CAST = ["anonymous", "outsider", "spectator", "other", "owner", "gm"]
ANYONE, ACCOUNT, MEMBER, PLAYER, OWNER, GM = range(6)  # the first of the cast who may
NOBODY = 6  # of this cast: it has no such verb, or needs an admin, a secret code or email

C = "campaigns/{campaign_id}/"
RECORD = C + "records/{stored_as}/{record_id}/"
API = "api/v1/"
PAGE = C + "notebook/{page_id}/"
OF_YOUR_OWN_GAME = {
    API + C + "ruleset/": (MEMBER, GM),
    API + C + "ruleset/preview/": (NOBODY, GM),
    API + C + "ruleset/starters/": (GM, NOBODY),
    C + "builder/about/": (GM, GM),
    C + "builder/starters/{starter}/": (GM, GM),
    C + "builder/{part}/": (GM, GM),
    C + "builder/{part}/{key}/": (GM, GM),
    C + "builder/{part}/{key}/remove/": (GM, GM),
    C + "builder/{part}/{key}/up/": (NOBODY, GM),
}
# Who may read each route, and who may write to it.
ROUTES = {
    API + "schema/": (ANYONE, NOBODY),
    API + "docs/": (ANYONE, NOBODY),
    API + "me/": (ACCOUNT, NOBODY),
    API + "odds/": (ACCOUNT, NOBODY),
    API + "invites/{code}/accept/": (NOBODY, ACCOUNT),
    API + "characters/{character_id}/": (MEMBER, OWNER),
    API + "characters/{character_id}/portrait/": (MEMBER, OWNER),
    API + "characters/{character_id}/portrait/crop/": (MEMBER, OWNER),
    API + "campaigns/": (ACCOUNT, ACCOUNT),
    API + C: (MEMBER, GM),
    API + C + "actions/{name}/": (NOBODY, PLAYER),
    API + C + "odds/{name}/": (NOBODY, PLAYER),
    API + C + "prep/": (GM, NOBODY),
    API + C + "next-session/calendar/": (MEMBER, NOBODY),
    C + "next-session/calendar/": (MEMBER, NOBODY),
    API + C + "sessions/{session_id}/recap/": (MEMBER, NOBODY),
    API + C + "actions/dismiss-prompt/": (NOBODY, MEMBER),
    API + C + "pending/": (MEMBER, NOBODY),
    API + C + "log/": (MEMBER, NOBODY),
    API + C + "log/{seq}/": (MEMBER, NOBODY),
    API + C + "stream/": (MEMBER, NOBODY),
    API + C + "invites/": (GM, GM),
    API + C + "invites/{invite_id}/": (NOBODY, GM),
    API + C + "characters/": (MEMBER, PLAYER),
    API + C + "tables/preview/": (NOBODY, GM),
    API + C + "tables/import/": (NOBODY, GM),
    API + C + "tables/{table_id}/export/": (MEMBER, NOBODY),
    API + C + "threads/preview/": (NOBODY, GM),
    API + C + "threads/import/": (NOBODY, GM),
    API + C + "characters/paste/": (NOBODY, PLAYER),
    API + C + "characters/paste/preview/": (NOBODY, PLAYER),
    API + C + "pictures/": (MEMBER, PLAYER),
    API + C + "pictures/{picture_id}/": (OWNER, OWNER),
    API + C + "notebook/": (MEMBER, PLAYER),
    API + C + "notebook/import/": (NOBODY, GM),
    API + C + "notebook/preview/": (NOBODY, GM),
    API + C + "notebook/export/": (MEMBER, NOBODY),
    API + C + "notebook/deleted/": (MEMBER, NOBODY),
    API + PAGE: (MEMBER, OWNER),
    API + PAGE + "restore/": (NOBODY, NOBODY),
    API + PAGE + "versions/": (MEMBER, NOBODY),
    API + PAGE + "versions/{version}/": (MEMBER, NOBODY),
    API + PAGE + "versions/{version}/restore/": (NOBODY, OWNER),
    API + C + "search/": (MEMBER, NOBODY),
    API + C + "read/": (MEMBER, MEMBER),
    API + C + "copy/": (MEMBER, NOBODY),
    API + C + "public-links/": (MEMBER, GM),
    API + C + "webhooks/": (GM, GM),
    API + C + "webhooks/{webhook_id}/": (GM, GM),
    API + C + "webhooks/{webhook_id}/test/": (NOBODY, GM),
    API + "campaigns/import/": (NOBODY, ACCOUNT),
    API + "campaigns/import/progress/": (ACCOUNT, NOBODY),
    API + "campaigns/deleted/": (ACCOUNT, NOBODY),
    API + C + "export/": (GM, NOBODY),
    API + C + "story/": (MEMBER, NOBODY),
    API + C + "restore/": (NOBODY, NOBODY),  # Nothing here is deleted: see test_deleted.py.
    API + C + "characters/deleted/": (MEMBER, NOBODY),
    API + C + "characters/export/": (MEMBER, NOBODY),
    API + C + "characters/preview/": (NOBODY, GM),
    API + C + "characters/import/": (NOBODY, GM),
    API + "characters/{character_id}/export/": (MEMBER, NOBODY),
    API + "characters/{character_id}/restore/": (NOBODY, NOBODY),
    API + C + "library/": (MEMBER, PLAYER),
    API + C + "library/preview/": (NOBODY, PLAYER),
    API + C + "library/{entry_id}/": (MEMBER, GM),
    API + C + "house-rules/": (MEMBER, GM),
    API + C + "house-rules/changes/": (MEMBER, NOBODY),
    API + C + "packs/export/": (NOBODY, GM),
    API + C + "packs/preview/": (NOBODY, GM),
    API + C + "packs/import/": (NOBODY, GM),
    **dict.fromkeys(OF_YOUR_OWN_GAME, (NOBODY, NOBODY)),  # in any other
    API + C + "{route}/": (MEMBER, GM),
    API + C + "{route}/{record_id}/": (MEMBER, GM),
    API + C + "{route}/{record_id}/{report}/": (MEMBER, NOBODY),
    API + "{rest}": (NOBODY, NOBODY),
    "": (ACCOUNT, NOBODY),
    "waiting/": (ACCOUNT, NOBODY),
    "games.css": (ANYONE, NOBODY),
    "health/": (ANYONE, NOBODY),
    "offline/": (ANYONE, NOBODY),
    "offline.js": (ANYONE, NOBODY),
    "public/{campaign_id}/{stored_as}/{record_id}/{code}/": (NOBODY, NOBODY),
    "campaigns/new/": (ACCOUNT, ACCOUNT),
    C: (MEMBER, NOBODY),
    C + "say/": (NOBODY, PLAYER),
    C + "say/bbcode/": (NOBODY, MEMBER),
    C + "search/": (MEMBER, NOBODY),
    C + "read/": (NOBODY, MEMBER),
    C + "waiting/": (MEMBER, NOBODY),
    C + "log/{seq}/": (MEMBER, NOBODY),
    C + "log/{seq}/options/": (MEMBER, NOBODY),
    C + "log/{seq}/history/": (MEMBER, NOBODY),
    C + "log/{seq}/prompts/": (MEMBER, NOBODY),
    C + "pictures/": (MEMBER, NOBODY),
    C + "pictures/new/": (NOBODY, PLAYER),
    C + "pictures/{picture_id}/": (OWNER, NOBODY),
    C + "pictures/{picture_id}/small/": (OWNER, NOBODY),
    C + "pictures/{picture_id}/remove/": (NOBODY, OWNER),
    C + "copy/": (MEMBER, NOBODY),
    C + "public-links/": (NOBODY, GM),
    C + "webhooks/": (GM, GM),
    C + "webhooks/{webhook_id}/": (NOBODY, GM),
    C + "stream/": (MEMBER, NOBODY),
    C + "dashboard/": (GM, NOBODY),
    C + "dashboard/last/": (GM, NOBODY),
    C + "settings/": (GM, NOBODY),
    C + "pages/{slug}/": (MEMBER, NOBODY),
    C + "members/": (MEMBER, GM),
    C + "invites/{invite_id}/revoke/": (NOBODY, GM),
    C + "tables/": (MEMBER, NOBODY),
    C + "tables/new/": (GM, GM),
    C + "tables/{table_id}/": (MEMBER, NOBODY),
    C + "tables/{table_id}/edit/": (GM, GM),
    C + "tables/{table_id}/delete/": (NOBODY, GM),
    C + "tables/{table_id}/export/": (MEMBER, NOBODY),
    C + "import-thread/": (GM, GM),
    C + "cast/paste/": (NOBODY, PLAYER),
    C + "library/": (MEMBER, NOBODY),
    C + "library/{kind}/": (MEMBER, NOBODY),
    C + "library/{kind}/new/": (PLAYER, PLAYER),
    C + "library/{kind}/{entry_id}/": (GM, GM),
    C + "packs/": (GM, NOBODY),
    C + "packs/save/": (NOBODY, GM),
    C + "packs/load/": (NOBODY, GM),
    C + "act/change-house-rules/": (GM, GM),
    C + "notebook/": (MEMBER, NOBODY),
    C + "notebook/import/": (GM, GM),
    C + "notebook/export/": (MEMBER, NOBODY),
    C + "notebook/titles/": (MEMBER, NOBODY),
    C + "notebook/new/": (PLAYER, PLAYER),
    C + "notebook/deleted/": (MEMBER, NOBODY),
    C + "notebook/clip/{seq}/": (PLAYER, PLAYER),
    C + "notebook/cast/{character_id}/preview/": (MEMBER, NOBODY),
    PAGE: (MEMBER, NOBODY),
    PAGE + "preview/": (MEMBER, NOBODY),
    PAGE + "story/": (MEMBER, NOBODY),
    PAGE + "edit/": (OWNER, OWNER),
    PAGE + "append/": (NOBODY, OWNER),
    PAGE + "details/": (OWNER, OWNER),
    PAGE + "delete/": (NOBODY, OWNER),
    PAGE + "restore/": (NOBODY, NOBODY),
    PAGE + "pins/new/": (OWNER, OWNER),
    PAGE + "pins/remove/": (NOBODY, OWNER),
    PAGE + "versions/": (MEMBER, NOBODY),
    PAGE + "versions/{version}/": (MEMBER, OWNER),
    C + "scenes/": (MEMBER, NOBODY),
    C + "scenes/start/": (GM, GM),  # and players, if the settings let them
    C + "scenes/dismiss/": (NOBODY, MEMBER),
    C + "scenes/move/{seq}/": (PLAYER, PLAYER),
    C + "scenes/{scene_id}/run/": (GM, NOBODY),
    C + "scenes/{scene_id}/edit/": (GM, GM),
    C + "sessions/": (MEMBER, NOBODY),
    C + "sessions/{session_id}/": (MEMBER, NOBODY),
    C + "rules/": (MEMBER, NOBODY),
    C + "odds/": (MEMBER, NOBODY),
    C + "act/{name}/": (PLAYER, PLAYER),
    C + "act-at-once/{name}/": (NOBODY, PLAYER),
    C + "ask/{name}/": (GM, GM),
    C + "records/{stored_as}/": (PLAYER, PLAYER),
    RECORD + "field/": (NOBODY, OWNER),
    RECORD + "edit/": (OWNER, OWNER),
    RECORD + "delete/": (NOBODY, OWNER),
    C + "cast/": (MEMBER, NOBODY),
    "characters/{character_id}/": (MEMBER, NOBODY),
    "characters/{character_id}/rolls/": (OWNER, NOBODY),
    "characters/{character_id}/portrait/": (NOBODY, OWNER),
    "characters/{character_id}/portrait/{portrait_id}/": (MEMBER, NOBODY),
    "characters/{character_id}/portrait/{portrait_id}/whole/": (MEMBER, NOBODY),
    "characters/{character_id}/portrait/dialog/": (MEMBER, NOBODY),
    "characters/{character_id}/portrait/upload/": (NOBODY, OWNER),
    "characters/{character_id}/portrait/crop/": (NOBODY, OWNER),
    "campaigns/import/": (ACCOUNT, ACCOUNT),
    "campaigns/import/progress/": (ACCOUNT, NOBODY),
    C + "export/": (GM, NOBODY),
    C + "story/": (MEMBER, NOBODY),
    C + "story/save/": (MEMBER, NOBODY),
    C + "restore/": (NOBODY, NOBODY),
    C + "cast/export/": (MEMBER, NOBODY),
    C + "cast/import/": (GM, GM),
    C + "cast/import-character/": (PLAYER, PLAYER),
    "characters/{character_id}/export/": (MEMBER, NOBODY),
    "characters/{character_id}/restore/": (NOBODY, NOBODY),
    "sign-in/": (ANYONE, ANYONE),
    "sign-out/": (NOBODY, ACCOUNT),
    "join/{code}/": (ANYONE, ANYONE),
    "welcome/{code}/": (NOBODY, NOBODY),
    "demo/{account_id}/{code}/": (NOBODY, NOBODY),
    "password/{uidb64}/{token}/": (ANYONE, ANYONE),  # It only says that the link is no good.
    "account/notices/": (ACCOUNT, ACCOUNT),
    "account/notices/device/": (NOBODY, ACCOUNT),
    "app.webmanifest": (ANYONE, NOBODY),
    API + "me/notices/": (ACCOUNT, ACCOUNT),
    C + "looking/": (NOBODY, MEMBER),
    "overlay/{campaign_id}/{who}/{code}/": (NOBODY, NOBODY),
    "faces/{webhook_id}/{picture_id}/{code}/": (NOBODY, NOBODY),
    "forgotten/": (NOBODY, NOBODY),
    "account/": (ACCOUNT, ACCOUNT),
    "account/password/": (ACCOUNT, ACCOUNT),
    "account/email/": (NOBODY, NOBODY),
    "account/tokens/{token_id}/revoke/": (NOBODY, GM),  # The token is the GM's own.
    "people/": (NOBODY, NOBODY),
}
# Where an empty body would be turned down as input before the question of who sent it.
API_BODIES = {
    API + C + "characters/": {"kind": "maid", "name": "A"},
    API + C + "public-links/": {"on": True},
    API + C + "library/": {"kind": "power", "name": "A"},
    API + C + "library/preview/": {"kind": "power", "name": "A"},
}
REFUSAL = 'class="fault"[^<]*(can&#x27;t edit|Only |only watch)'
FORM = {"role": "player", "days": "7", "text": "Hi", "remove": "1", "value": "A", "was": '""'}
QUERY = {"path": '["weapon"]', "form-given": '{"kind": "maid"}'}


def all_routes(patterns, above=""):
    for each in patterns:
        route = above + re.sub(r"<\w+:(\w+)>", r"{\1}", str(each.pattern))
        yield from (
            all_routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]
        )


def test_every_route_is_listed_here():
    assert set(all_routes(get_resolver().url_patterns)) == set(ROUTES)


def furnish(group):
    """One of everything, as values for a route's parameters."""
    character = group.owner.character()
    picture = added(group.owner)
    portrait = Portrait.objects.create(character_id=character, image=b"picture", picture_id=picture)
    portrait.character.data["portrait"] = portrait.id
    portrait.character.save()
    invite = group.gm.api.post(f"{group.api}invites/", {}).json()
    group.gm.do("start-session")
    group.gm.do("plan-session", at="2999-01-01T19:00:00Z")
    return {
        "campaign_id": group.id,
        "character_id": character,
        "picture_id": picture,
        "portrait_id": portrait.id,
        "invite_id": invite["id"],
        "code": invite["code"],
        "webhook_id": Webhook.objects.create(campaign_id=group.id, url="https://hooks.invalid").id,
        "table_id": group.gm.api.post(
            f"{group.api}tables/", {"name": "T", "rows": ["a", "b"]}
        ).json()["id"],
        "session_id": group.gm.get("sessions/").json()["results"][0]["id"],
        "token_id": Token.objects.filter(account=group.gm.account).first().id,
        "scene_id": group.gm.do("start-scene", name="Hall")["scene"],
        "page_id": group.owner.api.post(f"{group.api}notebook/", {"title": "P"}).json()["id"],
        "entry_id": group.gm.get("library/", kind="power").json()["results"][0]["id"],
        "account_id": group.gm.id,
    }


def address(route, ids):
    record = ids["session_id"] if route.startswith(API) else ids["character_id"]
    words = {"name": "roll", "seq": 1, "route": "sessions", "report": "recap", "slug": "mansion"}
    words |= {"stored_as": "character", "record_id": record, "uidb64": "a", "token": "b"}
    words |= {"rest": "nowhere/", "version": 1, "kind": "power"}
    words |= {"starter": "barge", "part": "fields", "key": "nerve", "who": "party"}
    return "/" + route.format(**words | ids)


@contextmanager
def undone_afterwards():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def gets_in(group, who, verb, route, url):
    in_api = route.startswith(API)
    client = (
        group.anonymous if who == "anonymous" else group[who].api if in_api else group[who].pages
    )
    cookies = deepcopy(client.cookies)
    with undone_afterwards():
        if verb == "get":
            response = client.get(url, {} if in_api else QUERY)
        elif in_api and route.endswith(("/portrait/", "/pictures/")):
            response = client.generic(verb.upper(), url)
        elif in_api:
            body = json.dumps(API_BODIES.get(route, {}))
            response = client.generic(verb.upper(), url, body, "application/json")
        else:
            response = client.post(url, FORM | QUERY)
    client.cookies = cookies  # Signing in or out is undone too.
    assert response.status_code < 500
    sent_to_sign_in = "?next=" in response.get("Location", "")
    # A page's form says "you may not" beside the field, and keeps what was typed.
    told_no = response.status_code == 422 and re.search(REFUSAL, response.text)
    return not (response.status_code in (401, 403, 404, 405) or sent_to_sign_in or told_no)


@pytest.fixture(autouse=True)
def nothing_is_sent(monkeypatch):
    monkeypatch.setattr(managing, "send", lambda *args: Attempt())


def check_who_gets_in(group, ids, routes):
    found = {}
    for route in routes:
        url, writes = (
            address(route, ids),
            ["post", "put", "patch", "delete"] if route.startswith(API) else ["post"],
        )
        found[route] = tuple(
            [who for who in CAST if any(gets_in(group, who, verb, route, url) for verb in verbs)]
            for verbs in (["get"], writes)
        )
    assert found == {route: (CAST[read:], CAST[write:]) for route, (read, write) in routes.items()}


def test_each_route_lets_in_only_those_who_may(group):
    check_who_gets_in(group, furnish(group), ROUTES)


def test_only_the_gm_builds_a_game(db):
    group = Group("custom")
    group.gm.api.put(f"{group.api}ruleset/", MARKET)
    ids = {"campaign_id": group.id, "session_id": "", "character_id": ""}
    check_who_gets_in(group, ids, OF_YOUR_OWN_GAME)


def test_another_campaigns_ids_in_the_path_are_not_found(group):
    ours, theirs = furnish(group), furnish(Group(suffix="2"))
    mixed = theirs | {"campaign_id": ours["campaign_id"]}
    for route in ROUTES:
        if re.search(r"{(?!campaign_id)\w+_id}", route):
            for verb in (
                ("get", "post", "patch", "delete") if route.startswith(API) else ("get", "post")
            ):
                assert not gets_in(group, "gm", verb, route, address(route, mixed)), (verb, route)


@pytest.mark.parametrize("game", GAMES)
def test_each_action_checks_its_role_and_takes_no_other_campaigns_ids(db, client, game):
    group, others = Group(game), Group(game, suffix="2")
    kind = next(iter(GAMES[game].kinds))
    group.gm.character(kind)
    theirs = {"character": [others.gm.character(kind)], "member": [others.owner.id]}
    for row in Campaign.objects.get(id=others.id).records.all():
        theirs[row.kind] = [row.id]
    theirs["scene"] = [others.gm.do("start-scene", name="A")["result"]["scene"]]
    play = Seat.of(Membership.objects.get(account=group.gm.account)).play
    before = list(Campaign.objects.order_by("id").values("seq"))

    for name, action in GAMES[game].all_actions.items():
        assert client.post(f"{group.api}actions/{name}/").status_code == 401
        assert group.outsider.act(name).status_code == 404
        barred = {Role.GM: ["spectator", "owner"], Role.PLAYER: ["spectator"], Role.SPECTATOR: []}
        assert {group[who].act(name).status_code for who in barred[action.role]} <= {403}, name
        for optional in (0, 0.5, 1):
            body = Bodies(play, Random(0), theirs, optional).of(action)
            if any(ids[0] in str(body) for ids in theirs.values()):
                assert group.gm.act(name, **body).status_code in (400, 404, 409), (name, body)
    assert list(Campaign.objects.order_by("id").values("seq")) == before
