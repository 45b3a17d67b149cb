"""The GM changes who is in a battle and where, or ends it."""

from typing import Annotated

from pydantic import Field

from rules.actions import Params, Result, action
from rules.d20.battle.setup import form_options
from rules.d20.battle.state.battle import (
    MOST_SIDES,
    BattleId,
    BattleState,
    Combatant,
    check_free,
    free_captives,
    open_battle,
    refund,
)
from rules.d20.battle.state.found_foes import drop_sightings
from rules.d20.battle.state.roster import Roster
from rules.d20.sheet.afflictions import Ailment
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.gear import put_in
from rules.d20.sheet.party import Characters, Party, fetch_quietly
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId, Model, Name, Options, Signed
from rules.library.npcs import Copies, NpcSource, bring_in
from rules.people import Role
from rules.play import Play
from rules.text import _, listed

MOST_SUMMONED = 200

Recruits = Annotated[
    list[Annotated[CharacterId, Options(form_options.free)]], Field(max_length=200)
]


def recruit(
    play: Play, battle: BattleState, characters: Characters, party: str | None, *, field: str
) -> list[Fighter]:
    members = play.get(Party, party).members(play) if party else []
    named = [fetch_quietly(play, each) for each in characters]
    sheets = {each.id: each for each in (*(m for m in members if not m.dead), *named)}
    if not battle.hidden:
        check_free(play, sheets.values(), field=field)
    for sheet in sheets.values():
        if sheet.id in battle.combatants:
            raise Invalid(_("{name} is on two sides.", name=sheet.name), field=field)
        if sheet.dead:
            raise Refusal(_("{name} is dead.", name=sheet.name), field=field)
        play.check_present(sheet, field=field)
    unseen = listed(sheet.name for sheet in sheets.values() if sheet.hidden)
    if unseen and not play.in_secret:
        message = _("Players aren't told of {names}, so keep that out of names and notes.")
        play.explain(message.format(names=unseen))
    return list(sheets.values())


class FromTheLibrary(Model):
    source: NpcSource = Field(title=_("NPC"))
    count: Copies = Field(1, title=_("How many"))


Summoned = Annotated[list[FromTheLibrary], Field(max_length=20, title=_("From the library"))]


def summon(play: Play, battle: BattleState, wanted: list[FromTheLibrary]) -> list[str]:
    """New members of the cast, who are as hidden as the battle is."""
    if sum(each.count for each in wanted) > MOST_SUMMONED:
        raise Invalid(_("Bring in {limit} at most at once.", limit=MOST_SUMMONED), field="library")
    hidden = battle.hidden or play.in_secret
    made = (bring_in(play, each.source, each.count, hidden=hidden) for each in wanted)
    return [sheet.id for sheets in made for sheet in sheets]


def refuse_secrecy(play: Play, battle: BattleState, *sheets: Fighter) -> None:
    """For a change that the board would show, unless all whom it touches are hidden."""
    if not (battle.hidden or (sheets and all(sheet.hidden for sheet in sheets))):
        play.refuse_secrecy(_("Everyone would see this on the Battle page."))


def enter(battle: BattleState, sheet: Fighter, side: str, area: str) -> None:
    lying_in_wait = battle.round == 1 and side == battle.ambush
    hiding = sheet.rules.default_dc if lying_in_wait else None
    battle.combatants[sheet.id] = Combatant(side=side, area=area, hiding=hiding)
    battle.this_round[sheet.id] = []


AreaName = Annotated[Name, form_options.of_battle("areas")]


class AddCombatants(Params):
    battle: BattleId = Field(title=_("Battle"))
    characters: Recruits = Field([], title=_("Who joins"))
    library: Summoned = []
    side: Annotated[Name, form_options.of_battle("all_sides")] = Field(title=_("Side"))
    area: AreaName | None = Field(None, title=_("Area"))


class CombatantsAdded(Result):
    side: str = ""
    area: str = ""
    names: list[str] = Field([], description="Without the hidden, unless all of them are.")

    def sentence(self) -> str:
        said = _("Joining {side} in {area}: {names}.")
        return said.format(side=self.side, area=self.area, names=listed(self.names))


@action("d20/add-combatants", _("Add combatants"), role=Role.GM, button=_("Add"))
def add_combatants(play: Play, params: AddCombatants) -> CombatantsAdded:
    """Bring more into a battle, on a side old or new. They can act at once."""
    battle = open_battle(play, params.battle)
    area = battle.area_named(params.area) if params.area else battle.areas[0].name
    side = battle.side_named(params.side) or params.side
    if side not in battle.all_sides and len(battle.all_sides) >= MOST_SIDES:
        raise Refusal(_("A battle has {limit} sides at most.", limit=MOST_SIDES), field="side")
    joining = [*params.characters, *summon(play, battle, params.library)]
    if not joining:
        raise Invalid(_("Say who joins."), field="characters")
    sheets = recruit(play, battle, joining, None, field="characters")
    refuse_secrecy(play, battle, *sheets)
    for sheet in sheets:
        enter(battle, sheet, side, area)
    in_view = [sheet for sheet in sheets if not sheet.hidden]
    if in_view:
        battle.announce(side)
    else:
        play.restrict(set())
    return CombatantsAdded(side=side, area=area, names=[sheet.name for sheet in in_view or sheets])


class OneCombatant(Params):
    battle: BattleId = Field(title=_("Battle"))
    character: CharacterId = Field(title=_("Who"))


class Place(OneCombatant):
    area: AreaName = Field(title=_("Area"))
    cover: bool = Field(False, title=_("In cover"))
    hiding: Signed | None = Field(
        None, title=_("DC to find"), description=_("Leave it empty for someone in plain sight.")
    )


class CombatantPlaced(Result):
    name: str = ""
    area: str = ""

    def sentence(self) -> str:
        return _("The GM places {name} in {area}.", name=self.name, area=self.area)


@action("d20/place", _("Place a combatant"), role=Role.GM, button=_("Place"))
def place(play: Play, params: Place) -> CombatantPlaced:
    """Overrule where and how a combatant began this round."""
    roster = Roster(play, open_battle(play, params.battle))
    sheet, area = roster.fetch(params.character), roster.battle.area_named(params.area)
    refuse_secrecy(play, roster.battle, sheet)
    stance = roster[sheet.id]
    if area != stance.area:
        stance.area, stance.dragging = area, None
        if not roster.battle.hidden:
            sheet.cure(Ailment.GRAPPLED)
            free_captives(play, sheet)
    stance.hid_in_secret |= params.hiding != stance.hiding  # The log doesn't tell this DC.
    stance.cover, stance.hiding = params.cover, params.hiding
    return CombatantPlaced(name=sheet.name, area=area)


class CombatantRemoved(Result):
    name: str = ""

    def sentence(self) -> str:
        return _("{name} leaves the battle.", name=self.name)


@action("d20/remove-combatant", _("Take out of the battle"), role=Role.GM)
def remove_combatant(play: Play, params: OneCombatant) -> CombatantRemoved:
    """Someone flees or gives up. What they declared this round is dropped."""
    battle = open_battle(play, params.battle)
    sheet = Roster(play, battle).fetch(params.character)
    refuse_secrecy(play, battle, sheet)
    if not battle.hidden:
        _stand_down(battle, sheet)
        free_captives(play, sheet)
        drop_sightings(play, [sheet.id])
    del battle.combatants[sheet.id]
    battle.this_round.pop(sheet.id, None)
    return CombatantRemoved(name=sheet.name)


class EndBattle(Params):
    battle: BattleId = Field(title=_("Battle"))


class BattleEnded(Result):
    battle: str
    name: str = ""
    called_off: bool = Field(False, description="It was hidden, and never opened.")

    def sentence(self) -> str:
        said = _("{name} is called off.") if self.called_off else _("The battle is over: {name}.")
        return said.format(name=self.name)


@action("d20/end-battle", _("End the battle"), role=Role.GM)
def end_battle(play: Play, params: EndBattle) -> BattleEnded:
    """End a battle. An unfinished round is dropped, and what it spent comes back."""
    battle = open_battle(play, params.battle)
    refuse_secrecy(play, battle)
    if battle.hidden:
        battle.ended = True
        return BattleEnded(battle=battle.id, name=battle.name, called_off=True)
    roster = Roster(play, battle)
    drop_sightings(play, battle.combatants)
    if any(not roster.sheets[deed.character].hidden for deed in roster.deeds):
        play.remark(_("What was declared in round {round} is dropped.", round=battle.round))
    for sheet in roster.sheets.values():
        _stand_down(battle, sheet)
    for dropped in battle.ground:
        if owner := play.find(Fighter, dropped.owner):
            put_in(owner.items, dropped.item)
    battle.ended, battle.declared, battle.ground = True, {}, []
    return BattleEnded(battle=battle.id, name=battle.name)


def _stand_down(battle: BattleState, sheet: Fighter) -> None:
    """Holds are let go, and whatever lasts only some rounds runs out."""
    for deed in battle.declared_by(sheet.id):
        refund(sheet, deed)
    sheet.shed([each for each in sheet.afflictions if each.rounds or each.name is Ailment.GRAPPLED])
    for affliction in sheet.afflictions:
        affliction.just_caught = affliction.failed_in_sight = False
    sheet.settle()
