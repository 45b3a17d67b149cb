"""The odds of a declaration, going by all that has been declared in the open so far."""

from collections.abc import Iterator

from rules.actions import Odds, OtherChance
from rules.d20.afflictions import Ailment
from rules.d20.battle.deeds import Do
from rules.d20.battle.plan import Plan
from rules.d20.battle.planning import as_things_stand
from rules.d20.battle.stances import Stances
from rules.d20.fighter import total_of, working
from rules.d20.gear import Slot
from rules.d20.rolls import Attempt
from rules.text import _, number

USUAL_TOUGHNESS = (10, 12, 14, 16)

# What a roll is set against: a name for it, and the total needed, or None if that is secret.
Goal = tuple[str, int | None]


def team_ups_promised(plan: Plan, stances: Stances) -> int:
    major = plan.turn.slot_for(plan.deed.cost) is Slot.MAJOR
    return stances.team_ups[plan.sheet.id] if major else 0


def odds_of_plan(plan: Plan) -> Odds:
    notes = list(plan.warnings)
    if plan.deed.mp:
        notes.append(_("It costs {mp} Mp.", mp=plan.deed.mp))
    if plan.uses_up:
        notes.append(_("It uses up {item}.", item=plan.uses_up.name))
    if plan.deed.do is Do.GUARD:
        notes.append(_("It adds {amount} Toughness this round.", amount=number(plan.deed.guard)))
    if plan.attempt is None:
        return Odds(chance=None, working=plan.other_dice, notes=notes)

    stances = as_things_stand(plan)
    helpers = team_ups_promised(plan, stances)
    attempt = plan.attempt.helped(helpers)
    if helpers:
        notes.append(_("This counts the Team Up, whose die is rolled at the round's end."))
    if plan.deed.single_target and plan.deed.attack and stances.protectors[plan.deed.targets[0]]:
        notes.append(_("A protector may take the blow instead."))
    goals = list(_goals(plan, stances))
    known = [(label, needed) for label, needed in goals if needed is not None]
    if len(goals) == len(known) == 1:
        label, needed = known[0]
        formula = _("{roll}, against {goal}", roll=attempt.formula, goal=label)
        chance = attempt.chance_to_reach(needed)
        return Odds(chance=chance, working=formula, others=attempt.extremes(), notes=notes)
    if len(known) < len(goals):
        notes.append(_("The number to reach is the GM's secret."))
        if plan.deed.attack and not known:
            known = [(_("Toughness {amount}", amount=each), each) for each in USUAL_TOUGHNESS]
        return Odds(chance=None, working=attempt.formula, others=_each(attempt, known), notes=notes)
    if known:
        notes.append(_("The main figure is the chance of succeeding against them all."))
    chance_of_all = attempt.chance_to_reach(max(n for _label, n in known)) if known else None
    others = _each(attempt, known) or attempt.extremes()
    return Odds(chance=chance_of_all, working=attempt.formula, others=others, notes=notes)


def _each(attempt: Attempt, goals: list[tuple[str, int]]) -> list[OtherChance]:
    return [OtherChance(label=label, chance=attempt.chance_to_reach(n)) for label, n in goals]


def _goals(plan: Plan, stances: Stances) -> Iterator[Goal]:
    deed, roster = plan.deed, plan.turn.roster
    actor = roster.play.actor
    if deed.dc is not None:
        yield _("DC {dc}", dc=number(deed.dc)), deed.dc
    if deed.attack:
        yield from _defences(plan, stances)
    elif deed.do is Do.FIND:
        for foe in roster.known:
            stance = roster[foe.id]
            if roster.opposed(deed.character, foe.id) and stance.hiding is not None:
                yield foe.name, stance.hiding if actor.is_gm or not stance.hid_in_secret else None
    elif deed.do is Do.SAVE:
        patient = roster.sheets[deed.targets[0]]
        if not patient.numbers_seen_by(actor):
            yield "", None
            return
        for each in patient.held(*deed.afflictions):
            dc = roster.save_dc(each)
            shift = deed.knowledge_shift if each.name is Ailment.ALLURED else 0
            label = _("{affliction}, DC {dc}", affliction=each.label, dc=number(dc))
            yield label, dc - shift if roster.dc_seen_by(each, actor) else None


def _defences(plan: Plan, stances: Stances) -> Iterator[Goal]:
    roster = plan.turn.roster
    actor = roster.play.actor
    secretly_guarded = {
        deed.targets[0]
        for guard, deed in stances.guards.items()
        if not roster.sheets[guard].numbers_seen_by(actor)
    }
    for target in stances.targets(plan.deed):
        if not target.sight(actor):
            continue
        terms = stances.defence(plan.deed, target)
        known = target.numbers_seen_by(actor) and target.id not in secretly_guarded
        label = _(
            "{name}'s Toughness {sum}", name=target.name, sum=working(target.toughness, terms)
        )
        yield label, target.toughness + total_of(terms) if known else None
