"""Declaring an ability. One that has effects needs no ruling."""

from rules.d20.battle.declare.attack_rules import aim_at_foes, check_taunt
from rules.d20.battle.declare.plan import Plan
from rules.d20.battle.state.deeds import Attack, Spell
from rules.d20.rolls.abilities import check_aim, skill_of
from rules.d20.sheet.gear import Ability, Defence
from rules.errors import Invalid
from rules.text import _, listed


def use_ability(plan: Plan) -> str:
    ability, deed = plan.ability(plan.params.ability or ""), plan.deed
    _aim(plan, ability)
    deed.cost = ability.slot
    plan.turn.slot_for(ability.slot)
    plan.costs(ability.mp)
    when = _cast(plan, ability) if ability.effects else ""
    if skill := skill_of(plan.sheet, ability):
        plan.rolls(skill, when)
    else:
        plan.other_dice = ability.roll or ""
    whom = deed.area or listed(plan.turn.roster.sheets[each].name for each in deed.targets)
    said = _("uses {item} on {whom}") if whom else _("uses {item}")
    return said.format(item=ability.name, whom=whom)


def _aim(plan: Plan, ability: Ability) -> None:
    params = plan.params
    if params.area and not ability.area:
        raise Invalid(_("{name} doesn't strike an area.", name=ability.name), field="area")
    if params.area and params.targets:
        raise Invalid(_("It is on targets or on an area, not both."), field="targets")
    if params.area:
        plan.deed.area = plan.turn.battle.area_named(params.area)
        return
    if _is_hostile(plan, ability):
        aim_at_foes(plan)
    else:
        for each in params.targets:
            plan.aim(each)
    plan.cautions += check_aim(plan.sheet, ability, len(params.targets))


def _is_hostile(plan: Plan, ability: Ability) -> bool:
    """It is then an attack, for cover, protectors and the rest."""
    roster, params = plan.turn.roster, plan.params
    if not ability.effects or ability.on_allies:
        return False
    fighting = (each for each in params.targets if each in roster.sheets)
    at_foes = any(roster.opposed(plan.sheet.id, each) for each in fighting)
    return bool(params.area) or at_foes or isinstance(ability.against, Defence)


def _cast(plan: Plan, ability: Ability) -> str:
    deed = plan.deed
    deed.spell = Spell(**ability.model_dump(include=set(Spell.model_fields)))
    if deed.dc is not None and skill_of(plan.sheet, ability):
        deed.spell.against = deed.dc
    deed.dc = None
    if not _is_hostile(plan, ability):
        return ""
    check_taunt(plan)
    return plan.attacks(Attack(ranged=ability.ranged))
