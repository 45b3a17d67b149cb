"""The rule for each deed that can be declared. Each returns its words: “moves to Yard”."""

from collections.abc import Callable

from rules.d20.battle.declare.ability_rules import use_ability
from rules.d20.battle.declare.attack_rules import attack
from rules.d20.battle.declare.params import Declare
from rules.d20.battle.declare.plan import Plan
from rules.d20.battle.state.battle import battle_under_way
from rules.d20.battle.state.deeds import REMEDIES, Deed, Do, Spell
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.state.turn import Turn
from rules.d20.sheet.add_affliction import untreated
from rules.d20.sheet.afflictions import SAVEABLE, Affliction, Ailment, Weakness, label_of
from rules.d20.sheet.fighter import SAVE, Fighter
from rules.d20.sheet.gear import Kind, Slot, best_protection, best_weapon, carried, named
from rules.d20.sheet.house_rules import KNOWLEDGE, LARCENY, SURVIVAL
from rules.d20.sheet.library_afflictions import AfflictionEntry
from rules.d20.sheet.modifiers import total_of
from rules.errors import Forbidden, Invalid, Refusal
from rules.play import Play
from rules.text import _, listed
from rules.validation import parse


def plan_deed(play: Play, params: Declare) -> Plan:
    roster = Roster(play, battle_under_way(play, params.battle))
    sheet = roster.fetch(play.own(Fighter, params.character).id)
    if params.round not in (None, roster.battle.round):
        raise Refusal(_too_late(play, params, roster.battle.round), field="round")
    if params.dc is not None and not play.actor.is_gm:
        raise Forbidden(_("Only the GM sets a DC in a battle."), field="dc")
    turn, params = Turn(roster, sheet), _as_meant(sheet, params)
    turn.check_may(params.do)
    deed = Deed(entry=play.seq, character=sheet.id, do=params.do, cost=params.do.cost, dc=params.dc)
    plan = Plan(turn, params, deed)
    deed.text = RULES[params.do](plan)
    turn.slot_for(deed.cost)
    if sheet.has(Ailment.SLEEP) and deed.do is not Do.PASS:
        deed.asleep = True
        plan.warnings.append(_("{name} is asleep: this counts only if woken.", name=sheet.name))
    _warn_of_reach(plan)
    return plan


def _as_meant(sheet: Fighter, params: Declare) -> Declare:
    """An area attack that is made with a spell is that spell."""
    if params.do is not Do.ATTACK or not params.area:
        return params
    sweeps = sorted((each for each in sheet.abilities if each.area), key=lambda each: each.mp)
    by_hand = any(item.area and item.in_use for item in sheet.items)
    unsaid = None if by_hand else next(iter(sweeps), None)
    spell = named(sweeps, params.ability) if params.ability else unsaid
    if not (spell and spell.effects):
        return params
    given = params.model_dump(exclude_defaults=True)
    try:
        return parse(Declare, given | {"do": Do.ABILITY, "ability": spell.name})
    except Invalid:
        message = _("That attack would be made with {spell}, and a spell takes no variations.")
        raise Refusal(message.format(spell=spell.name)) from None


def _too_late(play: Play, params: Declare, now: int) -> str:
    """With whatever stands in its way in the new round."""
    said = _("That was for round {meant}, but the battle is now in round {round}.")
    said = said.format(meant=params.round, round=now)
    try:
        plan = plan_deed(play, params.model_copy(update={"round": now}))
    except Refusal as refusal:
        return f"{said} {refusal.detail}"
    return " ".join(
        [said, *plan.warnings, *plan.cautions, _("If it still fits, declare it again.")]
    )


def _warn_of_reach(plan: Plan) -> None:
    if (plan.deed.do is Do.ABILITY and not plan.deed.spell) or not plan.deed.targets:
        return
    stances = plan.stances
    for target in stances.targets(plan.deed):
        if not stances.reaches(plan.deed, target.id):
            message = _("{name} is out of reach. Unless they come closer this round, it is wasted.")
            plan.warnings.append(message.format(name=target.name))


def move(plan: Plan) -> str:
    turn = plan.turn
    area = plan.deed.area = turn.battle.area_named(plan.params.area or "")
    turn.check_may_enter(area)
    if plan.deed.do is Do.DRAG:
        arrives = turn.footing.dragging == area
        said = _("drags a captive into {area}") if arrives else _("drags a captive toward {area}")
        return said.format(area=area)
    if turn.roster.holds_someone(plan.sheet.id) and not turn.footing.let_go:
        plan.warnings.append(_("Moving off ends the grapple."))
    return _("moves to {area}", area=area)


def hide(plan: Plan) -> str:
    plan.deed.dc = plan.sheet.rules.default_dc if plan.params.dc is None else plan.params.dc
    plan.rolls(LARCENY)
    return _("tries to hide")


def find(plan: Plan) -> str:
    plan.rolls(KNOWLEDGE)
    return _("searches")


def save(plan: Plan) -> str:
    patient = plan.aim_at_ally(or_itself=True)
    skills = dict(_saved_with(plan, patient, name) for name in plan.params.afflictions)
    names = list(skills)
    if plan.turn.may_only_resist and (patient is not plan.sheet or Ailment.ALLURED not in names):
        raise plan.turn.refusal(_("{name} is Allured, and must save against that."))
    if Ailment.FRIGHTENED in names:
        plan.deed.frights = [each.source for each in _fears_to_face(plan, patient)[:1]]
    plan.deed.weakens = _weakenings(plan, patient)
    plan.costs(len(names) - 1 + len(plan.deed.weakens[1:]))
    plan.deed.afflictions = names
    skill = skills[names[0]] if len(set(skills.values())) == 1 else SURVIVAL
    plan.rolls(skill, SAVE)

    def shift(other: str) -> int:
        return total_of(plan.terms(other, SAVE)) - total_of(plan.terms(skill, SAVE))

    plan.deed.knowledge_shift = shift(KNOWLEDGE)
    plan.deed.shifts = {n.casefold(): shift(s) for n, s in skills.items() if n not in SAVEABLE}
    what = listed(map(label_of, names))
    if patient is plan.sheet:
        return _("saves against {what}", what=what)
    return _("helps {ally} save against {what}", ally=patient.name, what=what)


def _saved_with(plan: Plan, patient: Fighter, name: str) -> tuple[str, str]:
    """The affliction's proper name, and the skill."""
    play, skill = plan.turn.roster.play, None
    if isinstance(name, Ailment):
        skill = (KNOWLEDGE if name is Ailment.ALLURED else SURVIVAL) if name in SAVEABLE else None
    elif patient.numbers_seen_by(play.actor):
        name = patient.spelt(name)
        _check_has(plan, patient, name)
        skill = getattr(patient.held(name)[0].course, "save", None)
    elif (entry := AfflictionEntry.named(play, name)) and entry.sight(play.actor):
        name, skill = entry.name, entry.save
    if skill is None:
        raise Refusal(_("No save ends {affliction}.", affliction=label_of(name)))
    _check_has(plan, patient, name)
    return name, plan.sheet.skill_named(skill) or skill


def _weakenings(plan: Plan, patient: Fighter) -> list[Weakness]:
    """Each thing that is weakened is an affliction of its own, however high it is stacked."""
    wanted = plan.params.weakens
    if Ailment.WEAKENED not in plan.params.afflictions:
        if wanted:
            raise Invalid(_("This goes only with a save against Weakened."), field="weakens")
        return []
    held = [each.weakens for each in patient.afflictions if each.weakens]
    if patient.numbers_seen_by(plan.turn.roster.play.actor) and not set(wanted) <= set(held):
        raise Refusal(_("{name} is not weakened in that.", name=patient.name), field="weakens")
    return wanted or held[:1] or [Weakness.ROLLS]


def _fears_to_face(plan: Plan, patient: Fighter) -> list[Affliction]:
    turn = plan.turn
    area = turn.footing.area if patient is plan.sheet else turn.roster[patient.id].area
    frights = patient.held(Ailment.FRIGHTENED)
    saves = [deed for deed in turn.done(Do.SAVE) if deed.targets == [patient.id]]
    tried = {each.source for each in frights if any(deed.saves_against(each) for deed in saves)}
    faceable = [
        each
        for each in frights
        if not (
            (each.failed_in_sight or each.source in tried) and turn.in_sight_of(patient, each, area)
        )
    ]
    if frights and not faceable:
        message = _("{name} has tried once, and must get out of its sight before trying again.")
        raise Refusal(message.format(name=patient.name))
    return faceable


def _check_has(plan: Plan, patient: Fighter, *names: str) -> None:
    if not plan.turn.might_have(patient, *names):
        what = _(" or ").join(map(label_of, names))
        raise Refusal(_("{name} doesn't have {label}.", name=patient.name, label=what))


def remedy(plan: Plan) -> str:
    do = plan.deed.do
    if do is not Do.DOUSE and plan.params.target is None:
        raise Invalid(_("Say whom: {do} is done to another.", do=do.label), field="target")
    patient = plan.aim_at_ally() if do is Do.SOOTHE else plan.aim(plan.params.target)
    if do is Do.SHAKE and patient is plan.sheet:
        raise Refusal(_("Nobody can shake themselves out of it."))
    _check_has(plan, patient, *REMEDIES[do])
    if patient is plan.sheet:
        return _("beats out the flames")
    said = {
        Do.SOOTHE: _("soothes {whom}"),
        Do.DOUSE: _("douses {whom}"),
        Do.SHAKE: _("shakes {whom}"),
    }
    return said[do].format(whom=patient.name)


def protect(plan: Plan) -> str:
    return _("protects {ally}", ally=plan.aim_at_ally().name)


def team_up(plan: Plan) -> str:
    return _("teams up with {ally}", ally=plan.aim_at_ally().name)


def guard(plan: Plan) -> str:
    ward, gear = plan.aim_at_ally(or_itself=True), plan.turn.gear
    shield, weapon = best_protection(gear, Kind.SHIELD), best_weapon(gear)
    plan.deed.guard = (shield.toughness if shield else 0) + (weapon.hit if weapon else 0)
    return _("stands on guard") if ward is plan.sheet else _("guards {ally}", ally=ward.name)


def equip(plan: Plan) -> str:
    turn, said = plan.turn, []
    for name in plan.params.items:
        item = named([*turn.gear, *turn.underfoot], name)
        if item is None:
            raise turn.refusal(_("{name} has no “{item}”."), item=name)
        if item.kind is Kind.ARMOR:
            raise Refusal(_("Armor can't be changed in a battle."))
        plan.deed.items.append(item.name)
        verb = _("puts away {item}") if item.equipped else _("readies {item}")
        said.append(verb.format(item=item.name))
    plan.deed.cost = Slot.MAJOR if len(said) > 1 else Slot.MINOR
    return _naming_gear(plan, listed(said), unnamed=_("changes gear"))


def _naming_gear(plan: Plan, text: str, *, unnamed: str) -> str:
    if not plan.sheet.keeps_gear_secret:
        return text
    plan.deed.full_text = text
    return unnamed


def use_item(plan: Plan) -> str:
    item = named(carried(plan.sheet.items), plan.params.item or "")
    if item is None:
        raise plan.turn.refusal(_("{name} has no “{item}”."), item=plan.params.item)
    target = plan.aim(plan.params.target)
    if item.kind is Kind.TRAUMA_KIT:
        _treat(plan, target)
    elif plan.params.afflictions:
        raise Refusal(_("Only a trauma kit treats afflictions. The GM judges other items."))
    elif item.effects:
        name = _("an item") if plan.sheet.keeps_gear_secret else item.name
        plan.deed.spell = Spell(name=name, effects=item.effects)
    if item.consumable:
        plan.uses_up = item
    said = _("uses {item}") if target is plan.sheet else _("uses {item} on {whom}")
    text, unnamed = (said.format(item=each, whom=target.name) for each in (item.name, _("an item")))
    return _naming_gear(plan, text, unnamed=unnamed)


def _treat(plan: Plan, patient: Fighter) -> None:
    treatable = [Ailment.BLEED, Ailment.FRACTURE]
    wanted = plan.params.afflictions
    if len(wanted) > 1 or not set(wanted) <= set(treatable):
        raise Refusal(_("A trauma kit treats one thing: Bleed or a Fracture."))
    unknown = not patient.numbers_seen_by(plan.turn.roster.play.actor)
    needed = [name for name in wanted or treatable if unknown or untreated(patient, name)]
    if not needed:
        raise Refusal(_("{name} has nothing that a kit could help.", name=patient.name))
    plan.deed.afflictions = needed[:1]
    if needed[0] is Ailment.FRACTURE:
        plan.deed.dc = plan.sheet.rules.fracture_dc
        plan.rolls(KNOWLEDGE)


RULES: dict[Do, Callable[[Plan], str]] = {
    Do.ATTACK: attack,
    Do.GUARD: guard,
    Do.TEAM_UP: team_up,
    Do.ABILITY: use_ability,
    Do.USE_ITEM: use_item,
    Do.MOVE: move,
    Do.DRAG: move,
    Do.COVER: lambda plan: _("takes cover"),
    Do.RELEASE: lambda plan: _("lets go"),
    Do.PASS: lambda plan: _("does no more this round"),
    Do.HIDE: hide,
    Do.FIND: find,
    Do.SAVE: save,
    Do.PROTECT: protect,
    Do.EQUIP: equip,
    **dict.fromkeys(REMEDIES, remedy),
}
