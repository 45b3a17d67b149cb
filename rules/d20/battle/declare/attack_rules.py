"""Declaring an attack, with its variations."""

from rules.d20.battle.declare.params import Declare
from rules.d20.battle.declare.plan import Plan
from rules.d20.battle.state.deeds import Attack, Do, Harm
from rules.d20.sheet.afflictions import Ailment
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.gear import Ability, Item, Kind, best_weapon, named, spare_weapon
from rules.d20.sheet.house_rules import COMBAT, LARCENY
from rules.d20.sheet.library_afflictions import from_the_library
from rules.d20.sheet.modifiers import modifiers
from rules.errors import Invalid, Refusal
from rules.fields import Json
from rules.people import ANY_MEMBER
from rules.text import _, listed

VARIATIONS = {
    "quick": _("quick"),
    "charge": _("charge"),
    "afflict": _("afflict"),
    "disarm": _("disarm"),
    "keep": _("keep"),
    "grapple": _("grapple"),
    "damage": _("damage"),
}


def attack(plan: Plan) -> str:
    params, sheet = plan.params, plan.sheet
    _check_combination(params)
    weapon, sweep = _weapon(plan), None
    if params.sneak and plan.turn.start.hiding is None:
        raise plan.turn.refusal(_("{name} is not hidden, so can't make a sneak attack."))
    victims = [] if params.area else aim_at_foes(plan)
    if params.area:
        sweep = _aim_at_area(plan, weapon)
    own_skill = sheet.skill_named(sweep.roll or "") if sweep else None
    weapon = None if own_skill else weapon
    if params.charge:
        _check_charge(plan, victims)
    check_taunt(plan)
    _check_decoy(plan)

    if plan.turn.start.hiding is not None and not params.sneak:
        message = _("{name} is in hiding, and could make a sneak attack: Larceny, with advantage.")
        plan.cautions.append(message.format(name=sheet.name))

    spare = None if weapon or params.area else spare_weapon(plan.turn.gear)
    if spare:
        plan.cautions.append(_("Unarmed: {weapon} is not in hand.", weapon=spare.name))

    when = plan.attacks(
        Attack(
            **params.model_dump(include=set(Attack.model_fields) - {"weapon"}) | _inflicted(plan),
            weapon=weapon.name if weapon else None,
            weapon_bonus=weapon.hit if weapon else 0,
            ranged=bool(weapon and weapon.ranged and not (params.charge or params.grapple)),
        )
    )
    skill = own_skill or (LARCENY if params.sneak else COMBAT)
    level, *others = plan.terms(skill, when)
    bonus = [(sheet.in_a_roll(weapon), weapon.hit)] if weapon else []
    chosen = (name for name in VARIATIONS if getattr(params, name))
    prices = [(_(VARIATIONS[name]), -getattr(sheet.rules, f"{name}_penalty")) for name in chosen]
    terms = [level, *modifiers(bonus), *modifiers(prices), *others]
    plan.attempt = params.attempt(sheet, skill, terms, advantage=params.sneak)
    return _describe(plan, victims, unarmed=bool(spare) and sheet.numbers_seen_by(ANY_MEMBER))


def _inflicted(plan: Plan) -> Json:
    """One from the library is copied now, so that a change there can't spoil the round."""
    if (name := plan.params.afflict) is None or name in tuple(Harm):
        return {}
    caught = from_the_library(plan.turn.roster.play, name, "afflict")
    return {"afflict": caught.name, "course": caught.course}


def _check_combination(params: Declare) -> None:
    if not (params.targets or params.area):
        raise Invalid(_("Choose a target."), field="targets")
    if params.targets and params.area:
        raise Refusal(_("An attack is on a target or on an area, not both."))
    if params.charge + params.disarm + params.grapple > 1:
        raise Refusal(_("Charge, Disarm and Grapple exclude one another."))
    if params.area and (params.charge or params.disarm or params.grapple):
        raise Refusal(_("An area attack can't charge, disarm or grapple."))
    if len(params.targets) > 1 and not params.charge:
        raise Refusal(_("An attack has one target, unless it is a Charge."))
    if (params.keep or params.item) and not params.disarm:
        raise Refusal(_("Only a Disarm can go for an item, or keep it."))
    if params.damage and not (params.afflict or params.disarm or params.grapple):
        raise Refusal(_("“Damage too” goes with Afflict, Disarm or Grapple. Others do it already."))
    if params.ability and not params.area:
        raise Refusal(_("An ability joins an attack only to strike an area."))


def _weapon(plan: Plan) -> Item | None:
    in_hand = [item for item in plan.turn.gear if item.in_use and item.kind is Kind.WEAPON]
    if plan.params.weapon is None:
        fitting = [item for item in in_hand if item.area] if plan.params.area else []
        return best_weapon(fitting or in_hand)
    if weapon := named(in_hand, plan.params.weapon):
        return weapon
    raise plan.turn.refusal(_("{name} has no “{weapon}” in hand."), weapon=plan.params.weapon)


def aim_at_foes(plan: Plan) -> list[Fighter]:
    victims = [plan.aim(each) for each in plan.params.targets]
    for victim in victims:
        if victim is plan.sheet:
            raise Refusal(_("Nobody can attack themselves."))
        if plan.turn.roster[victim.id].hiding is not None:
            message = _("{name} is hidden, and must be found first. An area attack would reach.")
            raise Refusal(message.format(name=victim.name))
    return victims


def _aim_at_area(plan: Plan, weapon: Item | None) -> Ability | None:
    """The ability that it is made with, if any."""
    assert plan.params.area is not None
    plan.deed.area = plan.turn.battle.area_named(plan.params.area)
    if plan.params.ability:
        abilities = [plan.ability(plan.params.ability)]
    elif weapon and weapon.area:
        return None
    else:
        abilities = plan.sheet.abilities
    ability = min((each for each in abilities if each.area), key=lambda a: a.mp, default=None)
    if ability:
        plan.costs(ability.mp)
    elif not plan.turn.roster.play.actor.is_gm:
        raise Refusal(_("An area attack needs a weapon or an ability that strikes an area."))
    return ability


def _check_charge(plan: Plan, victims: list[Fighter]) -> None:
    turn, sheet = plan.turn, plan.sheet
    if not sheet.mounted:
        raise turn.refusal(_("{name} must be mounted to Charge."))
    if not turn.done(Do.MOVE):
        raise turn.refusal(_("{name} must move first, in the same round, to Charge."))
    most = max(sheet.skills[COMBAT] - sheet.fractures(COMBAT), 1)
    if len(victims) > most:
        raise turn.refusal(
            _("A Charge strikes as many foes as {name}'s Combat: {most}."), most=most
        )
    if not all(turn.roster.opposed(sheet.id, victim.id) for victim in victims):
        raise Refusal(_("A Charge strikes only foes."))


def check_taunt(plan: Plan) -> None:
    roster, deed = plan.turn.roster, plan.deed
    for taunt in plan.sheet.held(Ailment.TAUNTED):
        taunter = roster.source_of(plan.sheet, taunt)
        if taunter is None:
            continue
        decoy = roster.sheets.get(taunt.decoy or "")
        allowed = [taunter, decoy] if decoy and decoy.active and not decoy.hidden else [taunter]
        if not any(s.id in deed.targets or roster[s.id].area == deed.area for s in allowed):
            message = _("{name} is Taunted, and may attack only {whom}.")
            raise plan.turn.refusal(message, whom=listed(each.name for each in allowed))


def _check_decoy(plan: Plan) -> None:
    params, roster = plan.params, plan.turn.roster
    if params.decoy is None:
        return
    if Ailment.TAUNTED.value not in (params.afflict, params.on_critical):
        raise Refusal(_("Only a taunt can name an ally to be attacked."))
    decoy = roster.fetch(params.decoy)
    if (
        not roster.allied(plan.sheet.id, decoy.id)
        or roster[decoy.id].area != plan.turn.footing.area
    ):
        raise Refusal(_("A taunt can name only an ally in the taunter's area."))


def _describe(plan: Plan, victims: list[Fighter], *, unarmed: bool) -> str:
    params = plan.params
    if plan.deed.area:
        said = _("attacks all foes in {area}", area=plan.deed.area)
    else:
        verbs = [
            (params.charge, _("charges {whom}")),
            (params.grapple, _("grabs at {whom}")),
            (params.disarm, _("tries to disarm {whom}")),
            (True, _("attacks {whom}")),
        ]
        verb = next(verb for applies, verb in verbs if applies)
        said = verb.format(whom=listed(victim.name for victim in victims))
    manner = [
        unarmed and _("unarmed"),
        params.sneak and _("from hiding"),
        params.quick and _("quick"),
        Harm(params.afflict).label if params.afflict in tuple(Harm) else params.afflict,
        params.lethal and _("lethal"),
    ]
    how = ", ".join(each for each in manner if each)
    return _("{deed} ({how})", deed=said, how=how) if how else said
