"""Actions, their odds, and what waits."""

from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.log.reading import as_seen
from campaigns.play.access import seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.scenes.turns import your_turn
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import body, query
from campaigns.views.openapi import list_of, ref
from campaigns.views.paging import Paging, paged
from campaigns.views.policy import by_action
from rules import engine
from rules.actions import Chance
from rules.dice import Notation, distribution, success_chance
from rules.errors import Invalid
from rules.fields import Json, Model
from rules.play import Play
from rules.records import Prompt


@extend_schema(exclude=True)  # Each action gets its own typed path, in `bellpull.api.schema`.
class PerformAction(ApiView):
    allowance = staticmethod(by_action)

    def post(self, request: Request, campaign_id: str, name: str) -> Response:
        seat = seat_at(request, campaign_id)
        entry = perform(seat, seat.game.action(name), body(request), key=idempotency_key(request))
        if entry is None:
            return Response(status=204)
        return Response(as_seen(seat, entry).model_dump(mode="json"), status=201)


@extend_schema(exclude=True)
class ActionOdds(ApiView):
    only_reads = True

    def post(self, request: Request, campaign_id: str, name: str) -> Response:
        seat = seat_at(request, campaign_id)
        odds = engine.odds(seat.play, seat.game.action(name), body(request))
        return Response(odds.model_dump(mode="json"))


class OddsQuery(Model):
    expression: Notation = Field(description="Dice notation. In a URL, write + as %2B.")


class Outcome(Model):
    value: int
    chance: Chance


class Outcomes(Model):
    outcomes: list[Outcome]
    chance: Chance | None = Field(description="Of success, if the expression tests its total.")


class ExpressionOdds(ApiView):
    @takes_query(OddsQuery)
    @extend_schema(operation_id="get_odds", tags=["odds"], responses={200: ref("Outcomes")})
    def get(self, request: Request) -> Response:
        """The exact chance of each total."""
        expression = query(request, OddsQuery).expression
        outcomes = [Outcome(value=v, chance=c) for v, c in distribution(expression).outcomes()]
        odds = Outcomes(outcomes=outcomes, chance=success_chance(expression))
        return Response(odds.model_dump(mode="json"))


class PendingQuery(Paging):
    optional: bool = Field(
        False, description="Also list what holds nobody up: offers, replies owed and mentions."
    )


class Pending(ApiView):
    @takes_query(PendingQuery)
    @extend_schema(operation_id="list_prompts", tags=["log"], responses={200: list_of("Prompt")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """What waits on you; for the GM, all that waits on anyone."""
        seat = seat_at(request, campaign_id)
        play, offers_too = seat.play, query(request, PendingQuery).optional
        prompts = [prompt for prompt in play.prompts() if offers_too or not prompt.optional]
        if offers_too:
            prompts += [prompt for prompt, _post in your_turn(seat)]
        return paged(request, prompts, lambda prompt: _with_needs(play, prompt))


def _with_needs(play: Play, prompt: Prompt) -> Json:
    for answer in prompt.answers:
        if not answer.complete:
            fault = engine.obstacle(play, play.game.action(answer.action), answer.params)
            answer.needs = list(fault.fields) if isinstance(fault, Invalid) else []
    return prompt.model_dump(mode="json")
