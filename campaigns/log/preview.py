"""A post as it will read, with its dice still to be rolled."""

from typing import Any

from django.utils.translation import gettext as _

from rules import engine
from rules.actions import Action
from rules.fields import Json
from rules.log import Audience
from rules.play import Play
from rules.visibility import SeenEntry, see_entry


def preview(play: Play, action: Action[Any, Any], body: Json) -> SeenEntry:
    """Tried on a copy, whose dice count for nothing, so each roll is shown as it was typed."""
    outcome = engine.run(play.fork(), action, body)
    assert outcome is not None
    entry = outcome.entry
    entry.text = entry.result.get("source", _("Rolls %(dice)s") % {"dice": body.get("expression")})
    entry.action, entry.rolls, entry.changes = "post", [], []
    entry.result = {"text": entry.text, "source": entry.text, "ooc": body.get("ooc", False)}
    for secret in entry.secrets:
        secret.text, secret.at = secret.source, secret.source_at
        secret.rolls, secret.checks = [], []
    # Whoever writes blind may still read their own draft.
    audience = entry.audience
    entry.audience = Audience.GM if entry.is_secret else audience
    seen = see_entry(entry, play.actor)
    assert seen is not None
    return seen.model_copy(update={"audience": audience})
