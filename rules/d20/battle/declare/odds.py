"""The odds of a declaration, going by all that has been declared in the open so far."""

from collections.abc import Iterator

from rules.actions import Odds, OtherChance
from rules.d20.battle.declare.plan import Plan
from rules.d20.battle.declare.protector_odds import Protection
from rules.d20.battle.state.deeds import Do
from rules.d20.rolls.attempt import Attempt
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.gear import Defence, Slot
from rules.d20.sheet.modifiers import modifiers, total_of, working
from rules.library.sentences import mechanics_in_words
from rules.library.vocabulary import vocabulary_of
from rules.text import _, number

USUAL_TOUGHNESS = (10, 12, 14, 16)

# What a roll is set against: a name for it, and the total needed, or None if that is secret.
Goal = tuple[str, int | None]


def team_ups_promised(plan: Plan) -> int:
    major = plan.turn.slot_for(plan.deed.cost) is Slot.MAJOR
    return plan.stances.team_ups[plan.sheet.id] if major else 0


def odds_of_plan(plan: Plan) -> Odds:
    notes = []
    if plan.deed.mp:
        notes.append(_("It costs {mp} Mp.", mp=plan.deed.mp))
    if plan.uses_up:
        notes.append(_("It uses up {item}.", item=plan.uses_up.name))
    if plan.deed.do is Do.GUARD:
        notes.append(_guard_note(plan))
    if plan.deed.left_to_gm:
        notes.append(_("The GM adds its effect when the round ends, so say what it should do."))
    notes += _what_it_does(plan)
    if plan.deed.spell and plan.deed.against is None:
        return Odds(chance=1, notes=notes)
    if plan.attempt is None:
        return Odds(chance=None, working=plan.other_dice, notes=notes)

    helpers = team_ups_promised(plan)
    attempt = plan.attempt.helped(helpers)
    if helpers:
        notes.append(_("This counts the Team Up, whose die is rolled at the round's end."))
    goals = list(_goals(plan))
    if plan.deed.can_be_intercepted and plan.stances.protectors[plan.deed.targets[0]]:
        if not _protectors_known(plan):
            # Even which of them steps in would tell whose Toughness is higher.
            notes.append(_("A protector may take the blow instead."))
            goals = [("", None)]
        elif protection := Protection.against(plan.deed, plan.stances):
            return _odds_past(protection, plan, attempt, notes)
    known = [(label, needed) for label, needed in goals if needed is not None]
    if len(goals) == len(known) == 1:
        label, needed = known[0]
        formula = _("{roll}, against {goal}", roll=attempt.formula, goal=label)
        chance = attempt.chance_to_reach(needed)
        return Odds(chance=chance, working=formula, others=attempt.extremes(), notes=notes)
    if len(known) < len(goals):
        notes.append(_("The number to reach is the GM's secret."))
        if plan.deed.attack and not known and isinstance(against := plan.deed.against, Defence):
            known = [(f"{against.label} {each}", each) for each in USUAL_TOUGHNESS]
        return Odds(chance=None, working=attempt.formula, others=_each(attempt, known), notes=notes)
    if known:
        notes.append(_("The main figure is the chance of succeeding against them all."))
    chance_of_all = attempt.chance_to_reach(max(n for _label, n in known)) if known else None
    others = _each(attempt, known) or attempt.extremes()
    return Odds(chance=chance_of_all, working=attempt.formula, others=others, notes=notes)


def _what_it_does(plan: Plan) -> list[str]:
    deed, words = plan.deed, vocabulary_of(plan.turn.roster.play)
    said = mechanics_in_words(words, (), deed.spell.effects if deed.spell else ())
    if deed.attack and deed.attack.more_damage:
        usual = _("the Hp lost") if deed.spell else plan.sheet.rules.hit_damage
        said.append(_("Damage: {sum}.", sum=working(usual, deed.attack.more_damage)))
    return said


def _guard_note(plan: Plan) -> str:
    ward, amount = plan.turn.roster.sheets[plan.deed.targets[0]], plan.deed.guard
    if not amount:
        return _("It adds nothing: that takes a shield, or a weapon with a hit bonus, in hand.")
    if not ward.numbers_seen_by(plan.turn.roster.play.actor):
        return _("It adds {amount} Toughness this round.", amount=number(amount))
    total = working(ward.toughness, modifiers([(_("guard"), amount)]))
    return _("{name}'s Toughness is {sum} this round.", name=ward.name, sum=total)


def _protectors_known(plan: Plan) -> bool:
    ward = plan.turn.roster.sheets[plan.deed.targets[0]]
    involved = [ward, *plan.stances.protectors[ward.id]]
    return all(_defence(plan, sheet)[1] is not None for sheet in involved)


def _odds_past(protection: Protection, plan: Plan, attempt: Attempt, notes: list[str]) -> Odds:
    ward, protector = plan.turn.roster.sheets[plan.deed.targets[0]], protection.protector
    ward_label, on_ward = _defence(plan, ward)
    protector_label, on_protector = _defence(plan, protector)
    assert on_ward is not None
    assert on_protector is not None
    if protection.to_beat:
        said = _("{roll}, against {goal} if it is the highest attack on {ward}, or else {other}")
    else:
        said = _("{roll}, against {goal}")
    note = _("{name} protects {ward}, and takes the highest attack.")
    return Odds(
        chance=protection.chance_to_hit(attempt, on_ward=on_ward, on_protector=on_protector),
        working=said.format(
            roll=attempt.formula, goal=protector_label, ward=ward.name, other=ward_label
        ),
        others=attempt.extremes(),
        notes=[*notes, note.format(name=protector.name, ward=ward.name)],
    )


def _each(attempt: Attempt, goals: list[tuple[str, int]]) -> list[OtherChance]:
    return [OtherChance(label=label, chance=attempt.chance_to_reach(n)) for label, n in goals]


def _goals(plan: Plan) -> Iterator[Goal]:
    deed, roster = plan.deed, plan.turn.roster
    actor = roster.play.actor
    if deed.dc is not None:
        yield _("DC {dc}", dc=number(deed.dc)), deed.dc
    if deed.spell and not deed.attack and isinstance(deed.against, int):
        yield _("DC {dc}", dc=number(deed.against)), deed.against
    elif deed.attack or deed.spell:
        seen = (target for target in plan.stances.targets(deed) if target.sight(actor))
        yield from (_defence(plan, target) for target in seen)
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
        for each in filter(deed.saves_against, patient.afflictions):
            dc = roster.save_dc(patient, each)
            shift = deed.shift_for(each)
            label = _("{affliction}, DC {dc}", affliction=each.label, dc=number(dc))
            yield label, dc - shift if roster.dc_seen_by(patient, each, actor) else None


def _defence(plan: Plan, target: Fighter) -> Goal:
    deed, base = plan.deed, target.defence(plan.deed.against)
    terms = plan.stances.defence(deed, target) if deed.attack else []
    what = deed.against.label if isinstance(deed.against, Defence) else _("DC")
    label = _("{name}'s {what} {sum}", name=target.name, what=what, sum=working(base, terms))
    return label, base + total_of(terms) if plan.stances.guards_known(target) else None
