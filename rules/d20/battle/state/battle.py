"""What is stored of a battle."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field, computed_field

from rules.campaign import Scene
from rules.d20.battle.state.deeds import Deed
from rules.d20.battle.state.round_summary import Line, summarize
from rules.d20.sheet.afflictions import Ailment
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.gear import Item, named, put_in
from rules.dice import Roll
from rules.errors import Invalid, Refusal
from rules.fields import AccountId, Id, Mark, Model, Name, Option, Options, Refers, SceneId
from rules.play import Play
from rules.records import Record
from rules.text import _, listed

MOST_AREAS = 30
MOST_SIDES = 12
MOST_COMBATANTS = 500


class Area(Model):
    name: Name = Field(title=_("Name"))
    adjacent: list[Name] = Field([], max_length=MOST_AREAS, title=_("Next to"))


class Combatant(Model):
    """Where and how someone stood at the round's start."""

    side: str
    area: str
    cover: bool = False
    hiding: int | None = Field(None, description="The DC to find it.")
    hid_in_secret: bool = False
    dragging: str | None = Field(None, description="The area that it is half way to.")
    last_total: int | None = Field(None, description="Of its latest Combat roll.")


class Dropped(Model):
    area: str
    item: Item
    owner: str


class BattleState(Record):
    stored_as = "battle"
    noun = _("battle")
    narrated = False
    gates = ("hidden", "onlookers")

    name: Name
    round: int = 1
    ended: bool = False
    hidden: bool = Field(False, description="It is only prepared, and players know nothing of it.")
    scene: Annotated[SceneId | None, Mark.GM_SEES] = Field(None, description="Where it is logged.")
    onlookers: Annotated[list[AccountId] | None, Mark.GM_SEES] = Field(
        None, description="In a private scene, the accounts that know of it."
    )
    sides: list[str] = Field(description="Less any that only hidden characters have joined since.")
    ambush: str | None = None
    areas: list[Area]
    last_round: list[Line] | None = Field(
        None, description="Its outcomes. Null in round 1, or if that round was ended in secret."
    )
    # These can hold hidden characters and secret rolls. Players read the `board` instead.
    combatants: Annotated[dict[str, Combatant], Mark.GM_SEES] = Field(
        {}, max_length=MOST_COMBATANTS
    )
    ground: Annotated[list[Dropped], Mark.GM_SEES] = []
    secret_rolls: Annotated[list[Roll], Mark.GM_SEES] = Field(
        [], description="Those of the last round's end that were left out of its entry."
    )
    # Kept under the round's number, so that undo sees what was built on the last round's end.
    declared: Annotated[dict[str, dict[str, list[Deed]]], Mark.GM_SEES] = {"1": {}}

    @computed_field(description="Of the last round, ready to post.")  # type: ignore[prop-decorator]
    @property
    def summary(self) -> str:
        return "" if self.last_round is None else summarize(self.round - 1, self.last_round)

    @property
    def waiting(self) -> bool:
        return not self.ended

    @property
    def circle(self) -> list[str] | None:
        return self.onlookers

    def set_in(self, scene: Scene | None) -> None:
        self.scene, self.onlookers = (scene.id, scene.circle) if scene else (None, None)

    def on_scene_changed(self, scene: Scene) -> None:
        # One that was begun in private stays so: its rounds were never told to the others.
        if scene.id == self.scene and scene.private:
            self.set_in(scene)

    def on_named(self, play: Play) -> None:
        super().on_named(play)
        if self.onlookers is not None and not (play.private_scene and play.place == self.scene):
            play.restrict(set(self.onlookers), why=_("{name} is private.", name=self.name))

    @property
    def this_round(self) -> dict[str, list[Deed]]:
        return self.declared.get(str(self.round), {})

    def declared_by(self, character: str) -> list[Deed]:
        return self.this_round.get(character, [])

    def open_round(self, number: int) -> None:
        self.round = number
        self.declared = {str(number): {character: [] for character in self.combatants}}

    def surprised(self, combatant: Combatant) -> bool:
        return self.round == 1 and self.ambush not in (None, combatant.side)

    def area_named(self, name: str, field: str = "area") -> str:
        return find_area(self.areas, name, field).name

    @property
    def all_sides(self) -> list[str]:
        return list(dict.fromkeys([*self.sides, *(each.side for each in self.combatants.values())]))

    def side_named(self, name: str) -> str | None:
        return next((side for side in self.all_sides if side.casefold() == name.casefold()), None)

    def announce(self, side: str) -> None:
        if side not in self.sides:
            self.sides.append(side)

    @property
    def deeds(self) -> list[Deed]:
        return [deed for deeds in self.this_round.values() for deed in deeds]

    @property
    def placed(self) -> list[Combatant | Dropped | Deed]:
        """All that names an area."""
        return [*self.combatants.values(), *self.ground, *self.deeds]

    @property
    def lost_areas(self) -> list[str]:
        """Those that someone or something is in, or is aimed at, but the map lacks."""
        used = {each.area for each in self.placed if each.area}
        return sorted(used - {area.name for area in self.areas})

    def check_can_open(self, play: Play, sheets: Iterable[Fighter]) -> None:
        for scene in (play.find(Scene, self.scene), play.scene):
            if scene and scene.hidden:
                raise Refusal(_("Open its scene first: {name} is hidden.", name=scene.name))
        check_free(play, sheets, field="battle")

    def check_undo(self, play: Play, before: Self) -> None:
        if self.hidden and not before.hidden and (self.deeds or self.round > 1 or self.ended):
            raise Refusal(_("The battle has gone on since it was opened. Undo that first."))
        if lost := self.lost_areas:
            raise Refusal(_("That would leave the battle without {areas}.", areas=listed(lost)))

    def neighbours(self, area: str) -> list[str]:
        return next(each.adjacent for each in self.areas if each.name == area)

    def distances(self, start: str) -> dict[str, int]:
        """In moves, to each area that can be reached."""
        found, queue = {start: 0}, [start]
        for area in queue:
            for neighbour in self.neighbours(area):
                if neighbour not in found:
                    found[neighbour] = found[area] + 1
                    queue.append(neighbour)
        return found


def find_area(areas: list[Area], name: str, field: str) -> Area:
    if area := named(areas, name):
        return area
    names = listed(area.name for area in areas)
    raise Invalid(_("There is no area “{name}”, only {all}.", name=name, all=names), field=field)


def known_battles(play: Play) -> list[BattleState]:
    """The unfinished ones that the actor knows of, with those under way first."""
    known = (each for each in play.waiting(BattleState) if each.sight(play.actor))
    return sorted(known, key=lambda battle: battle.hidden)


BattleId = Annotated[
    Id,
    Refers(BattleState.stored_as),
    Options(lambda play, values: [Option(b.id, b.name) for b in known_battles(play)]),
]


def open_battle(play: Play, battle_id: str) -> BattleState:
    """An unfinished battle that a request names. What follows is logged in its scene."""
    battle = play.get(BattleState, battle_id)
    if battle.ended:
        raise Refusal(_("That battle is over."))
    play.stay_in(battle.scene)
    return battle


def battle_under_way(play: Play, battle_id: str) -> BattleState:
    battle = open_battle(play, battle_id)
    if battle.hidden:
        raise Refusal(_("{name} is hidden. Open it before anyone acts.", name=battle.name))
    return battle


def _under_way(play: Play) -> list[BattleState]:
    """A hidden battle holds nobody."""
    return [each for each in play.waiting(BattleState) if not each.hidden]


def battle_of(play: Play, sheet: Fighter) -> BattleState | None:
    return next((each for each in _under_way(play) if sheet.id in each.combatants), None)


def in_battle(play: Play) -> set[str]:
    return {each for battle in _under_way(play) for each in battle.combatants}


def check_free(play: Play, sheets: Iterable[Fighter], *, field: str) -> None:
    fighting = in_battle(play)
    for sheet in sheets:
        if sheet.id in fighting:
            raise Refusal(_("{name} is already in a battle.", name=sheet.name), field=field)


def check_at_peace(play: Play, sheets: Iterable[Fighter]) -> None:
    fighting = in_battle(play)
    for sheet in sheets:
        if sheet.id in fighting:
            raise Refusal(_("Not while {name} is in a battle.", name=sheet.name))


def free_captives(play: Play, grappler: Fighter) -> None:
    for sheet in play.all(Fighter):
        holds = sheet.held(Ailment.GRAPPLED)
        sheet.shed([each for each in holds if sheet.culprit(each) == grappler.id])


def refund(sheet: Fighter, deed: Deed) -> None:
    sheet.mp = min(sheet.mp + deed.mp, sheet.effective_max_mp)
    sheet.team_ups += deed.team_ups
    if deed.spent:
        put_in(sheet.items, deed.spent, at=deed.spent_from)
