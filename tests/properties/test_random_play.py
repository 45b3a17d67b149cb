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
from rules.visibility import see_entry
from tests.bodies import Bodies
from tests.drawn import headings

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

    def drawn(url, *, gm_only=False):
        page = client.get(url)
        is_open = seat.actor.is_gm or not gm_only
        assert page.status_code == (200 if is_open else 403), url
        assert len(headings(page)) == 1, url
        return page

    log = seat.play.store.entries(last=50)
    newest = max(
        each.seq for each in log if (seen := see_entry(each, seat.actor)) and not seen.quiet
    )
    assert f"{base}log/{newest}/options/" in drawn(f"{base}?at=end").text
    dashboard = drawn(f"{base}dashboard/", gm_only=True)
    assert ("Just now" in headings(dashboard, "h2")) == seat.actor.is_gm
    copy = client.get(f"{base}copy/")
    assert (copy.status_code, "<textarea" in copy.text) == (200, True)
    for page in seat.game.pages:
        drawn(f"{base}pages/{page.slug}/", gm_only=page.gm_only)
    for sheet in seat.play.controlled()[:3]:
        assert headings(drawn(f"/characters/{sheet.id}/")) == [sheet.name]
