"""What the builder and the Rules page show."""

from rules.custom.changing.starters import STARTERS
from rules.custom.definition.reading import as_read_by
from rules.custom.definition.ruleset import ruleset_of
from rules.custom.moves.curve import curve_of
from rules.custom.sheets import Character
from rules.custom.wording import field_in_words, move_in_words
from rules.dice.readings import Work
from rules.fields import Json
from rules.library.vocabulary import vocabulary_of
from rules.people import Sight
from rules.play import Play
from rules.text import _

LARGE_CHARTS = 5  # on the builder's page. Any move's own dialog still has its chart.


def in_words(play: Play, _record_id: str = "") -> Json:
    definition, words = as_read_by(play), vocabulary_of(play)
    return {
        "definition": definition,
        "fields": [(each, field_in_words(words, each)) for each in definition.fields],
        "moves": [move_in_words(words, each) for each in definition.moves],
    }


def sample(play: Play) -> Json:
    """A new character's sheet."""
    sheet = Character(name=_("A new character"))
    sheet.follow_rules(play)
    return {"sample": sheet.laid_out(Sight.GM) | {"moves": ruleset_of(play).definition.moves}}


def one_part(play: Play, part: str, place: int) -> Json:
    """For the dialog of a field or a move."""
    ruleset, words = ruleset_of(play), vocabulary_of(play)
    if part == "fields":
        return {"sentence": field_in_words(words, ruleset.definition.fields[place])}
    move = ruleset.definition.moves[place]
    return {"said": move_in_words(words, move), "curve": curve_of(move, ruleset)}


def builder(play: Play) -> Json:
    context, ruleset = in_words(play), ruleset_of(play)
    work = Work(LARGE_CHARTS)
    charted = [(each, curve_of(each.move, ruleset, work)) for each in context["moves"]]
    return context | sample(play) | {"charted": charted, "starters": list(STARTERS.items())}
