"""Loading a pack: all of it or none, as one entry."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pydantic import Field

from rules.actions import Params, Result, action
from rules.common.house_rules import RuleChange, set_house_rules
from rules.errors import Invalid, Problem, Refusal
from rules.fields import Choice, Json, Model
from rules.game import LIBRARY
from rules.library.entries import LibraryEntry
from rules.library.vocabulary import vocabulary_of
from rules.packs.pack import Pack, Packable, as_packed, heading_of, key_of, packables
from rules.people import Role
from rules.play import Play
from rules.tables import Table
from rules.text import _
from rules.validation import parse

HOUSE_RULES, RULESET = "house-rules", "ruleset"


class Fate(Choice):
    NEW = "new", _("New")
    REPLACES = "replaces", _("Replaces yours")
    SAME = "same", _("The same as yours")


class PackPart(Model):
    key: str = Field(description="To name it in `leave_out`.")
    heading: str
    name: str
    fate: Fate


class PackContents(Model):
    name: str
    parts: list[PackPart]


class LoadPack(Params):
    pack: Pack
    leave_out: list[str] = Field([], description="Keys of parts, from the preview.")


class PackLoaded(Result):
    """It names nothing else, since some of what came may be hidden."""

    changes: list[RuleChange]

    def sentence(self) -> str:
        if not self.changes:
            return _("The GM loads a pack.")
        said = _("The GM loads a pack, with house rules: {changes}.")
        return said.format(changes="; ".join(map(str, self.changes)))


class Arrival(NamedTuple):
    new: Packable
    old: Packable | None

    @property
    def fate(self) -> Fate:
        if self.old is None:
            return Fate.NEW
        return Fate.SAME if as_packed(self.old) == as_packed(self.new) else Fate.REPLACES


# The site performs this itself, for the routes that take a file or another campaign.
@action("load-pack", _("Load a pack"), role=Role.GM)
def load_pack(play: Play, params: LoadPack) -> PackLoaded:
    left_out = set(params.leave_out)
    arrivals = [
        each
        for each in _arrivals(play, params.pack)
        if each.fate is not Fate.SAME and key_of(each.new) not in left_out
    ]
    changes = [] if HOUSE_RULES in left_out else _set_house_rules(play, params.pack)
    redefined = _take_in(play, arrivals, None if RULESET in left_out else params.pack.ruleset)
    if not (arrivals or changes or redefined):
        raise Refusal(_("That would change nothing: this campaign has it all already."))
    all_hidden = all(new.hidden and (not old or old.hidden) for new, old in arrivals)
    if all_hidden and not (changes or redefined):
        play.restrict(set())
    return PackLoaded(changes=changes)


def contents_of(play: Play, pack: Pack) -> PackContents:
    """What loading all of it would do. It is refused here for whatever would refuse that."""
    play.require_gm(_("Only the GM can load a pack."))
    trial = play.fork()
    arrivals = _arrivals(trial, pack)
    parts = [
        PackPart(
            key=key_of(each.new), heading=heading_of(each.new), name=each.new.name, fate=each.fate
        )
        for each in arrivals
    ]
    if changes := _set_house_rules(trial, pack):
        name = "; ".join(map(str, changes))
        parts.append(
            PackPart(key=HOUSE_RULES, heading=_("House rules"), name=name, fate=Fate.REPLACES)
        )
    if told := _take_in(trial, [a for a in arrivals if a.fate is not Fate.SAME], pack.ruleset):
        heading = _("The game itself")
        told.insert(0, _("Its sheet and its moves replace all of yours."))
        parts.append(
            PackPart(key=RULESET, heading=heading, name=" ".join(told), fate=Fate.REPLACES)
        )
    return PackContents(name=pack.name, parts=parts)


def _arrivals(play: Play, pack: Pack) -> list[Arrival]:
    if pack.game != play.game.key and (pack.library or pack.house_rules or pack.ruleset):
        message = _("That pack is for another game, and this campaign plays {game}.")
        message += " " + _("A pack that holds only tables loads in any game.")
        raise Invalid(message.format(game=_(play.game.name)), field="pack")
    had = {key_of(each): each for each in packables(play)}
    found: dict[str, Arrival] = {}
    for stored_as, rows in ((LIBRARY, pack.library), (Table.stored_as, pack.tables)):
        for place, values in enumerate(rows, 1):
            with _blaming(values.get("name") or place):
                new = _read(play, stored_as, values)
                if key_of(new) in found and isinstance(new, LibraryEntry):
                    raise Invalid(_("It is there twice."))
            found[key_of(new)] = Arrival(new, had.get(key_of(new)))  # The newer table wins.
    return list(found.values())


def _read(play: Play, stored_as: str, values: Json) -> Packable:
    values = {name: value for name, value in values.items() if name not in ("id", "starter")}
    thing = parse(play.game.model(stored_as, values), values, typed=values)
    assert isinstance(thing, Packable)
    return thing


def _set_house_rules(play: Play, pack: Pack) -> list[RuleChange]:
    with _blaming(_("House rules")):
        return set_house_rules(play, pack.house_rules) if pack.house_rules else []


def _take_in(play: Play, arrivals: list[Arrival], ruleset: Json | None) -> list[str]:
    """They are checked once all are in, since one may name another. Gives the ruleset's changes."""
    for new, old in arrivals:
        if old is None:
            play.add(new, in_brief=True)
            continue
        new.id = old.id
        if isinstance(new, Table) and isinstance(old, Table):
            new.starter = old.starter
        play.replace(new)
    with _blaming(_("The game itself")):
        redefined = (
            play.game.definable.write(play, ruleset) if play.game.definable and ruleset else []
        )
    words = vocabulary_of(play)
    for new, old in arrivals:
        if isinstance(new, LibraryEntry):
            with _blaming(new.name, with_place=False):
                new.check(words, None)
            if old:
                new.offer_update(play, old.name)
    return redefined


@contextmanager
def _blaming(name: object, *, with_place: bool = True) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        fault = problem.detail if with_place else problem.cause
        message = _("In the pack, “{name}”: {fault}", name=str(name)[:100], fault=fault)
        raise Invalid(message, field="pack") from None
