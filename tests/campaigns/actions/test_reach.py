"""Nothing is for API clients alone."""

import re

import pytest

from rules.games import GAMES
from tests.server import ROOT

BUTTON = re.compile(r"""{% (?:act|opens|does) "([\w/-]+)"|'act-at-once' campaign.id '([\w/-]+)'""")
ANSWER = re.compile(r"""Answer\([^;]{0,200}?action=(?:"([\w/-]+)"|(\w+)\.name)""")
WITH_A_VIEW_OF_THEIR_OWN = {"create", "edit", "delete", "request-roll"}


def named_by(pattern, folder, glob):
    texts = (file.read_text() for file in (ROOT / folder).rglob(glob))
    return {name for text in texts for found in pattern.findall(text) for name in found}


@pytest.mark.parametrize("game", GAMES)
def test_every_action_has_a_button_or_answers_a_prompt(game):
    offered = named_by(BUTTON, "templates", "*.html") | named_by(ANSWER, "rules", "*.py")
    offered |= WITH_A_VIEW_OF_THEIR_OWN
    actions = GAMES[game].all_actions.values()
    assert [a.name for a in actions if not {a.name, a.rule.__name__} & offered] == []
