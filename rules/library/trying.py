"""Shows what an entry would do before it is saved, on a copy of the campaign."""

from pydantic import Field

from rules.errors import Forbidden, Problem
from rules.fields import Json, Model
from rules.game import LIBRARY
from rules.library.effects import Casting, happenings_in_words
from rules.library.entries import LibraryEntry
from rules.library.vocabulary import vocabulary_of
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _
from rules.validation import parse


class Trial(Model):
    sentences: list[str] = Field(description="What it does, read back.")
    tried: list[str] = Field(description="On a sample character, with dice that count for nothing.")


def try_entry(play: Play, values: Json, before: LibraryEntry | None = None) -> Trial:
    trial, model = play.fork(), play.game.model(LIBRARY, values)
    if not model.may_create(play.actor):
        raise Forbidden(_("You can't make a {noun} here.", noun=_(model.noun)))
    entry = parse(model, values, typed=values)
    assert isinstance(entry, LibraryEntry)
    entry.check_nothing_hidden(trial)
    entry.id, entry.hidden = before.id if before else "", False
    if before and trial.find(LibraryEntry, before.id):
        trial.replace(entry)
    else:
        trial.add(entry)
    words = vocabulary_of(trial)
    entry.check(words, before)
    try:
        tried = _tried(trial, entry)
    except Problem as problem:
        tried = [problem.detail]
    return Trial(sentences=entry.sentences(words), tried=tried)


def _tried(trial: Play, entry: LibraryEntry) -> list[str]:
    words = vocabulary_of(trial)
    user, target = (_sample(trial, name) for name in (_("The user"), _("The target")))
    entry.try_on(trial, user)
    workings = (words.working(user, each, entry.name) for each in getattr(entry, "modifiers", ()))
    lines = list(dict.fromkeys(filter(None, workings)))
    if effects := entry.effects_of_a_use:
        happened = Casting(trial, user, entry.name).run(effects, [target])
        rolls = (f"{each.label}, {each.working}." for each in trial.dice.rolls)
        lines += [*rolls, " ".join([happenings_in_words(happened), *trial.draft.remarks])]
    return lines


def _sample(trial: Play, name: str) -> Sheet:
    values = vocabulary_of(trial).sample | {"name": name}
    return trial.add(trial.game.sheets[0].model_validate(values))
