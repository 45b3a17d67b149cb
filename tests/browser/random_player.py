"""Plays at random through a real server's API. It reads the database only to choose its moves."""

import os
from random import Random

import httpx

from bellpull.models import Token
from campaigns.models import Membership
from campaigns.play.access import Seat
from rules.sheets import Sheet
from tests.bodies import Bodies


def play(urls, campaign_id, seed, moves):
    """Run in a process of its own. It goes on until so many are allowed, and prints that."""
    random, done = Random(seed), 0
    members = Membership.objects.filter(campaign=campaign_id).exclude(role="spectator")
    members = members.select_related("campaign", "account").order_by("joined_at")
    tokens = {
        each.id: Token(account=each.account, name=os.urandom(4).hex()).issue() for each in members
    }
    with httpx.Client(trust_env=False) as api:
        for _move in range(moves * 20):
            if done == moves:
                break
            member = members.get(id=random.choice([next(iter(tokens)), *tokens]))
            name, body = choose(Seat.of(member), random)
            headers = {"Authorization": f"Bearer {tokens[member.id]}"}
            answer = api.post(
                f"{random.choice(urls)}/api/v1/campaigns/{campaign_id}/actions/{name}/",
                json=body,
                headers=headers,
            )
            assert answer.status_code < 500, (name, body)
            done += answer.status_code == 201
    print(done)


def choose(seat, random):
    play, chance = seat.play, random.random()
    answers = [answer for prompt in play.prompts() for answer in prompt.answers]
    actions = [each for each in seat.game.all_actions.values() if each.allows(seat.actor)]
    action, given = random.choice([each for each in actions if each.name != "delete"]), {}
    if answers and chance < 0.25:
        answer = random.choice(answers)
        action, given = seat.game.action(answer.action), answer.params
    elif chance < 0.45:
        action = seat.game.action(random.choice(["undo", "reveal", "edit-post", "react"]))
        given = {"entry": random.randint(max(1, seat.campaign.seq - 8), seat.campaign.seq)}
    elif chance < 0.55 and seat.actor.is_gm:
        sheet = random.choice([each for each in play.all(Sheet) if each.owner not in play.players])
        return "edit", {"kind": "character", "id": sheet.id, "values": {"hidden": not sheet.hidden}}
    audience = random.choice([{}] * 8 + [{"audience": "gm"}, {"audience": "blind"}])
    return action.name, Bodies(play, random).of(action) | given | audience
