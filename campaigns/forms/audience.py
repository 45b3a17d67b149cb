"""A form's choice of who sees its entry. The engine says what each choice would come to."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules import engine
from rules.actions import Action
from rules.fields import Json, Option
from rules.log import Audience
from rules.play import Play
from rules.text import listed


@dataclass(frozen=True)
class AudienceChoice:
    options: list[Option]
    chosen: str
    words: str  # who will see it, if that is fewer than the form was opened for
    notes: list[str]


def audiences(play: Play) -> list[Option]:
    """A GM has nobody to keep their own roll from but the players."""
    choices = [each for each in Audience if not (play.actor.is_gm and each is Audience.BLIND)]
    return [Option(each.value, in_words(play, each, [])) for each in choices]


def audience_choice(play: Play, action: Action[Any, Any], values: Json) -> AudienceChoice:
    given = values.get("audience")
    foreseen = engine.foresee(play, action, values)
    widest = foreseen
    if given != Audience.EVERYONE and (given or foreseen.audience is not Audience.EVERYONE):
        widest = engine.foresee(play, action, values | {"audience": Audience.EVERYONE.value})
    # The first choice is "as many as may", and is called by what that comes to.
    first = Option(Audience.EVERYONE.value, in_words(play, widest.audience, widest.readers))
    words = in_words(play, foreseen.audience, foreseen.readers)
    narrower = [
        Option(each.value, words) if each.value == given else each
        for each in audiences(play)[1:]
        if each.value == given or _rank(Audience(str(each.value))) > _rank(widest.audience)
    ]
    # Two choices that come to the same are offered as the one that was made.
    is_repeated = any(each.label == first.label for each in narrower)
    is_narrowed = widest.audience is not Audience.EVERYONE
    refusal = foreseen.problem.fields.get("audience", []) if foreseen.problem else []
    return AudienceChoice(
        options=narrower if is_repeated else [first, *narrower],
        chosen=given or (Audience.EVERYONE if is_narrowed else foreseen.audience).value,
        words=words if is_narrowed or foreseen.readers else "",
        notes=[*foreseen.explanations, *refusal],
    )


def in_words(play: Play, audience: Audience, readers: list[str]) -> str:
    if audience is Audience.EVERYONE or (audience is Audience.BLIND and not play.actor.is_gm):
        return audience.label
    you = [] if play.actor.is_gm else [_("you")]
    return _("Only %(names)s") % {"names": listed([*you, *readers, _("the GM")])}


def _rank(audience: Audience) -> int:
    return list(Audience).index(audience)
