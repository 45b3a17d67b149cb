"""Seeded nonsense, played into each demo. Whatever the rules accept, every page must draw."""

import contextlib
import os
from random import Random

import pytest

from bellpull.demo import add_demos
from campaigns.models import Membership
from campaigns.play.access import Seat
from campaigns.play.perform import perform
from rules import engine
from rules.dice import rolling
from rules.errors import Problem
from rules.games import GAMES
from rules.sheets import Sheet
from tests.bodies import Bodies

SEEDS = range(int(os.environ.get("SEEDS", 1)))
STEPS = 400


def step(seat, random):
    play, game = seat.play, seat.game
    answers = [answer for prompt in play.prompts() for answer in prompt.answers]
    action, given = random.choice(list(game.all_actions.values())), {}
    if answers and random.random() < 0.3:
        answer = random.choice(answers)
        action, given = game.action(answer.action), answer.params
    elif seat.actor.is_gm and random.random() < 0.05 and play.all(Sheet):
        sheet = random.choice(play.all(Sheet))
        upset = random.choice([{"hidden": not sheet.hidden}, {"owner": None}, None])
        action, given = (
            game.action("edit" if upset else "delete"),
            {"kind": "character", "id": sheet.id},
        )
        return perform(seat, action, given | ({"values": upset} if upset else {}))
    body = Bodies(play, random).of(action) | given
    if action.odds_rule:
        engine.odds(play, action, body)
    return perform(
        seat, action, body | {"audience": random.choice(["everyone"] * 9 + ["gm", "blind"])}
    )


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_no_play_breaks_a_rule_or_a_page(db, client, monkeypatch, game, seed):
    random = Random(seed)
    monkeypatch.setattr(rolling.random, "SystemRandom", lambda: random)
    add_demos()
    memberships = Membership.objects.filter(campaign__game=game).select_related(
        "campaign", "account"
    )
    gm, player, guest = (each.id for each in memberships.order_by("joined_at"))
    done = 0
    for number in range(1, STEPS + 1):
        with contextlib.suppress(Problem):
            done += bool(
                step(Seat.of(memberships.get(id=random.choice([gm, gm, player, guest]))), random)
            )
        if number % 100 == 0:
            for member in memberships.filter(id__in=[gm, player]):
                draw_everything(client, member)
    assert done > STEPS / 10


def draw_everything(client, member):
    client.force_login(member.account, "django.contrib.auth.backends.ModelBackend")
    seat, base = Seat.of(member), member.campaign.get_absolute_url()
    routes = [
        "?at=end",
        "dashboard/",
        "copy/",
        *(f"pages/{page.slug}/" for page in seat.game.pages),
    ]
    sheets = [f"/characters/{sheet.id}/" for sheet in seat.play.controlled()[:3]]
    for url in [base + route for route in routes] + sheets:
        assert client.get(url).status_code in (200, 403), url
