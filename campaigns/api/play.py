"""Actions, their odds, and what waits."""

from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import seat_at
from campaigns.api.base import Paging, body, list_of, paged, parameters_of, query, ref
from campaigns.log import as_seen
from campaigns.perform import idempotency_key, perform
from rules import engine
from rules.actions import Chance
from rules.dice import Notation, distribution, success_chance
from rules.fields import Model


@extend_schema(exclude=True)  # Each action gets its own typed path, in `bellpull.api.schema`.
class PerformAction(APIView):
    def post(self, request: Request, campaign_id: str, name: str) -> Response:
        seat = seat_at(request, campaign_id)
        entry = perform(seat, seat.game.action(name), body(request), key=idempotency_key(request))
        if entry is None:
            return Response(status=204)
        return Response(as_seen(seat, entry).model_dump(mode="json"), status=201)


@extend_schema(exclude=True)
class ActionOdds(APIView):
    only_reads = True  # so a read-only token may post here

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


class ExpressionOdds(APIView):
    @extend_schema(
        tags=["odds"], parameters=parameters_of(OddsQuery), responses={200: ref("Outcomes")}
    )
    def get(self, request: Request) -> Response:
        """The exact chance of each total."""
        expression = query(request, OddsQuery).expression
        outcomes = [Outcome(value=v, chance=c) for v, c in distribution(expression).outcomes()]
        odds = Outcomes(outcomes=outcomes, chance=success_chance(expression))
        return Response(odds.model_dump(mode="json"))


class Pending(APIView):
    @extend_schema(
        tags=["log"], parameters=parameters_of(Paging), responses={200: list_of("Prompt")}
    )
    def get(self, request: Request, campaign_id: str) -> Response:
        """What waits on you; for the GM, all that waits on anyone."""
        prompts = seat_at(request, campaign_id).play.prompts()
        return paged(request, [p.model_dump(mode="json") for p in prompts if not p.optional])
