"""The GM draws up the sides and the areas, and a battle begins."""

from typing import Annotated

from pydantic import Field

from rules.actions import Params, Result, action
from rules.d20.battle.setup import form_options
from rules.d20.battle.setup.areas import NewArea, check_distinct, linked, point_out_gaps
from rules.d20.battle.setup.combatants import Recruits, Summoned, enter, recruit, summon
from rules.d20.battle.state.battle import MOST_AREAS, MOST_SIDES, BattleId, BattleState
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.view.record import Battle
from rules.d20.sheet.fighter import Fighter, PartyId
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId, Json, Mark, Model, Name, Options
from rules.people import Role
from rules.placing import follow
from rules.play import Play
from rules.text import _, listed

AnArea = Annotated[Name, form_options.names_in("areas")]


class Side(Model):
    name: Annotated[Name, Mark.ROW_NAME] = Field(title=_("Name of the side"))
    party: PartyId | None = Field(None, title=_("A whole party"))
    characters: Recruits = Field([], title=_("Characters"))
    library: Summoned = []


class StartBattle(Params):
    name: Name | None = Field(None, title=_("Name of the battle"))
    sides: list[Side] = Field(min_length=2, max_length=MOST_SIDES, title=_("Sides"))
    areas: list[NewArea] = Field(
        [],
        max_length=MOST_AREAS,
        title=_("Areas"),
        description=_("With none, everyone fights in one place."),
    )
    side_areas: Annotated[dict[Name, AnArea], form_options.names_in("sides")] = Field(
        {}, title=_("Where each side starts"), description=_("The first area, unless you say.")
    )
    positions: Annotated[dict[CharacterId, AnArea], Options(form_options.chosen)] = Field(
        {}, title=_("Who starts elsewhere")
    )
    ambush: Annotated[Name | None, form_options.names_in("sides")] = Field(
        None,
        title=_("Ambush by"),
        description=_("That side starts hidden, and acts alone at first."),
    )
    hidden: bool = Field(
        False,
        title=_("Hidden"),
        description=_("Prepare it now. Players know nothing of it until you open it."),
    )

    @classmethod
    def captions(cls, values: Json) -> tuple[str, str] | None:
        return (_("Prepare an encounter"), _("Keep it ready")) if values.get("hidden") else None


class LineUp(Model):
    side: str
    names: list[str] = Field(description="Without the hidden, unless the battle is hidden too.")

    def sentence(self) -> str:
        said = _("{side}: {names}.") if self.names else _("{side}: nobody in sight.")
        return said.format(side=self.side, names=listed(self.names))


class BattleStarted(Result):
    battle: str
    hidden: bool = False
    name: str = ""
    sides: list[LineUp] = []
    ambush: str | None = Field(None, description="The side that lies in wait.")

    def sentence(self) -> str:
        opening = _("A battle is prepared: {name}.") if self.hidden else _("To battle: {name}.")
        said = [opening.format(name=self.name), *(side.sentence() for side in self.sides)]
        if self.ambush:
            said.append(_("It is an ambush by {side}.", side=self.ambush))
        return " ".join(said)


@action("d20/start-battle", _("Start a battle"), role=Role.GM, button=_("Start"))
def start_battle(play: Play, params: StartBattle) -> BattleStarted:
    """Draw up the sides and the areas, and open the first round.

    One that is hidden, or started in secret, waits for `d20/open-battle`.
    """
    hidden = params.hidden or play.in_secret
    if hidden:
        play.restrict(set(), why=_("The battle stays hidden until you open it."))
    sides = [side.name for side in params.sides]
    check_distinct(sides, "sides")
    scene = play.scene
    battle = Battle(
        name=params.name or (scene.name if scene else _("The battle")),
        hidden=hidden,
        sides=sides,
        areas=linked(params.areas or [NewArea(name=_("The field"))]),
    )
    battle.set_in(scene)
    point_out_gaps(play, battle)
    if params.ambush:
        battle.ambush = _side(battle, params.ambush, "ambush")
    starts = {
        _side(battle, side, "side_areas"): battle.area_named(area, "side_areas")
        for side, area in params.side_areas.items()
    }
    sheets = []
    for index, side in enumerate(params.sides):
        field = f"sides.{index}.characters"
        joining = [*side.characters, *summon(play, battle, side.library)]
        recruits = recruit(play, battle, joining, side.party, field=field)
        if not recruits:
            raise Invalid(_("A side needs someone on it."), field=field)
        for sheet in recruits:
            wanted = params.positions.get(sheet.id, starts.get(side.name, battle.areas[0].name))
            enter(battle, sheet, side.name, battle.area_named(wanted, "positions"))
        sheets += recruits
    if not params.positions.keys() <= battle.combatants.keys():
        raise Invalid(_("One of these is on no side."), field="positions")
    play.add(battle)
    return _announce(battle, sheets)


def _side(battle: BattleState, name: str, field: str) -> str:
    if (side := battle.side_named(name)) is None:
        raise Invalid(_("There is no side “{name}”.", name=name), field=field)
    return side


class OpenBattle(Params):
    battle: BattleId = Field(title=_("Battle"))
    reveal: bool = Field(False, title=_("Show its hidden combatants too"))


@action("d20/open-battle", _("Open the battle"), role=Role.GM)
def reveal_battle(play: Play, params: OpenBattle) -> BattleStarted:
    """Show a hidden battle to everyone, and begin it where its players' characters are."""
    battle = play.get(BattleState, params.battle)
    if battle.ended:
        raise Refusal(_("That battle is over."))
    if not battle.hidden:
        raise Refusal(_("{name} is already open.", name=battle.name))
    play.refuse_secrecy(_("A battle can only be opened to everyone."))
    if battle.onlookers is not None:
        play.stay_in(battle.scene)
    fighting = Roster(play, battle).sheets
    sheets = [fighting[each] for each in battle.combatants if each in fighting]
    battle.check_can_open(play, sheets)
    follow(play, (sheet.id for sheet in sheets if sheet.owner in play.players))
    battle.hidden = False
    battle.set_in(play.scene)
    for sheet in sheets:
        play.check_present(sheet)
        sheet.hidden = sheet.hidden and not params.reveal
        if not sheet.hidden:
            battle.announce(battle.combatants[sheet.id].side)
    return _announce(battle, sheets)


reveal_battle.unveils = True


def _announce(battle: BattleState, sheets: list[Fighter]) -> BattleStarted:
    told = [sheet for sheet in sheets if battle.hidden or not sheet.hidden]
    sides = [
        LineUp(side=side, names=[s.name for s in told if battle.combatants[s.id].side == side])
        for side in battle.sides
    ]
    return BattleStarted(
        battle=battle.id, hidden=battle.hidden, name=battle.name, sides=sides, ambush=battle.ambush
    )
