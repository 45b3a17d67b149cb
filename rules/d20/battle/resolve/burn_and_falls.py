"""Steps 6 and 7: afflictions bite, durations run down, and whoever is on 0 Hp is down."""

from rules.d20.battle.resolve.round_state import RoundState
from rules.d20.battle.resolve.spells import bite
from rules.d20.battle.state.deeds import Do
from rules.d20.battle.state.stances import Stances
from rules.d20.rolls.attempt import TWIST
from rules.d20.rolls.gm_questions import LethalBlow, Twist, lethal_blows
from rules.d20.sheet.afflictions import ALLURED_MOVES, Ailment
from rules.d20.sheet.changes import wound
from rules.d20.sheet.fighter import Fighter, Status
from rules.d20.sheet.house_rules import COMBAT
from rules.text import _


def close_round(books: RoundState, stances: Stances) -> None:
    _wear_off(books)
    _loosen_holds(books, stances)
    for sheet in books.sheets.values():
        sheet.settle()
        if sheet.dead and sheet.id not in books.was_dead:
            books.note(sheet, "dead", _("{name} dies of exhaustion."))
        elif sheet.status is Status.DOWN and sheet.id in books.standing:
            books.note(sheet, "down", _("{name} is down."))
    _take_places(books, stances)
    for sheet in books.sheets.values():
        _carry_over(books, stances, sheet)
    _ask_the_gm(books, stances)


def _wear_off(books: RoundState) -> None:
    for sheet, affliction in books.wearing_off:
        if not any(each is affliction for each in sheet.afflictions):
            continue
        if affliction.name is Ailment.BURN and sheet.hp and not sheet.dead:
            wound(sheet, 1)
            books.note(sheet, "burn", _("{name} burns: −1 Hp."), damage=1)
        if affliction.course and not sheet.dead:
            bite(books, sheet, affliction)
        if affliction.rounds:
            affliction.rounds -= 1
        if affliction.rounds == 0:
            sheet.shed([affliction])
            if not any(each.label == affliction.label for each in sheet.afflictions):
                books.note(sheet, "ends", _("{name}'s {label} wears off."), label=affliction.label)


def _loosen_holds(books: RoundState, stances: Stances) -> None:
    """A grapple ends when the grappler lets go, moves off or falls."""
    grabbed_from = {
        d.character: stances.origin[d.entry] for d in stances.deeds if d.do is Do.ATTACK
    }
    for sheet in books.sheets.values():
        holds = sheet.held(Ailment.GRAPPLED)
        for hold in holds:
            grappler = books.sheets.get(sheet.culprit(hold))
            if grappler is None:
                continue
            footing = stances.footing[grappler.id]
            if hold.just_caught:
                gone = grabbed_from.get(grappler.id, footing.area) != footing.area
            else:
                gone = footing.let_go
                hold.dc = books.last_totals.get((grappler.id, sheet.id), hold.dc)
            if gone or not (grappler.hp and grappler.active):
                sheet.shed([hold])
        if holds and not sheet.has(Ailment.GRAPPLED):
            books.note(sheet, "ends", _("{name} is no longer held."))


def _take_places(books: RoundState, stances: Stances) -> None:
    for sheet in books.sheets.values():
        for hold in sheet.held(Ailment.GRAPPLED):
            # Someone who is caught while leaving doesn't get away.
            if hold.just_caught and sheet.culprit(hold) in books.sheets:
                stances.ends[sheet.id] = stances.ends[sheet.culprit(hold)]
    holding = {holder for sheet in books.sheets.values() for holder in sheet.holders}
    for sheet in books.sheets.values():
        stance, footing = books.roster[sheet.id], stances.footing[sheet.id]
        stance.area, stance.cover = stances.ends[sheet.id], stances.in_cover(sheet.id)
        stance.dragging = footing.dragging if sheet.id in holding else None
        if stance.area != footing.area:
            books.note(sheet, "carried", _("{name} ends up in {area}."), area=stance.area)
        if not sheet.active:
            stance.hiding = None
    for deed in stances.deeds:
        if deed.do is Do.ATTACK and deed.throw and deed.throw.skill == COMBAT:
            books.roster[deed.character].last_total = deed.total


def _carry_over(books: RoundState, stances: Stances, sheet: Fighter) -> None:
    for each in sheet.afflictions:
        if each.name is Ailment.ALLURED and not each.just_caught:
            each.moves_to_caster = min(
                each.moves_to_caster + stances.footing[sheet.id].steps, ALLURED_MOVES
            )
        if each.failed_in_sight:
            source = books.roster.source_of(sheet, each)
            each.failed_in_sight = (
                source is not None and stances.ends[source.id] == stances.ends[sheet.id]
            )
        each.just_caught = False


def _ask_the_gm(books: RoundState, stances: Stances) -> None:
    play, asked = books.play, lethal_blows(books.play)
    for sheet in books.sheets.values():
        if sheet.id in books.lethal and not (sheet.hp or sheet.dead or sheet.id in asked):
            play.add(LethalBlow(entry=play.seq, character=sheet.id))
    for deed in stances.deeds:
        if deed.natural == TWIST and books.ruling(deed).hit is None:
            what = deed.do.label
            play.add(Twist(entry=deed.entry, character=deed.character, what=what, in_battle=True))
