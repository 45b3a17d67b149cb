"""Step 1: which declarations stand, where everyone is, and who helps whom."""

from collections import defaultdict

from rules.d20.battle.resolve.round_state import RoundState
from rules.d20.battle.state.battle import refund
from rules.d20.battle.state.deeds import HELPFUL, Deed, Do, slotted
from rules.d20.battle.state.stances import Stances
from rules.d20.sheet.afflictions import Ailment
from rules.d20.sheet.gear import Slot
from rules.text import _

POSITIONAL = (Do.MOVE, Do.DRAG, Do.COVER, Do.RELEASE)


def open_round(books: RoundState) -> Stances:
    deeds = [deed for deed in books.roster.deeds if _stands(books, deed)]
    forced = {deed.entry for deed in deeds if books.ruling(deed).hit}
    asleep = _sleep_on(books, deeds, forced)
    for deed in [each for each in deeds if each.asleep and each.character in asleep]:
        refund(books.sheets[deed.character], deed)
        books.tell_deed(deed, _("only in a dream, since nothing wakes the sleeper"), hit=False)
    deeds = [deed for deed in deeds if not (deed.asleep and deed.character in asleep)]

    stances = Stances(books.roster, deeds, forced=forced)
    for deed in deeds:
        if deed.do in (Do.MOVE, Do.DRAG):
            possible = deed.area in books.battle.neighbours(stances.origin[deed.entry])
            books.tell_deed(deed, "" if possible else _("it is too far"), hit=possible)
        elif deed.do in HELPFUL and not stances.reaches(deed, deed.targets[0]):
            books.tell_deed(deed, _("out of reach"), hit=False)
        elif deed.do in (*POSITIONAL, *HELPFUL):
            books.tell_deed(deed, hit=True)
    _count_team_ups(books, stances)
    return stances


def _stands(books: RoundState, deed: Deed) -> bool:
    ruling = books.ruling(deed)
    if ruling.strike:
        refund(books.sheets[deed.character], deed)
        books.tell_deed(deed, _("struck out"), hit=False)
        return False
    if ruling.hit is False and deed.throw is None:
        books.tell_deed(deed, _("it fails"), hit=False)
        return False
    return True


def _sleep_on(books: RoundState, deeds: list[Deed], forced: set[int]) -> set[str]:
    """Those whom nothing wakes. One who is woken may wake another."""
    asleep = {sheet.id for sheet in books.sheets.values() if sheet.has(Ailment.SLEEP)}
    if not asleep:
        return asleep
    dreams: dict[str, list[Deed]] = defaultdict(list)
    waking: list[Deed] = []
    for deed in deeds:
        (dreams[deed.character] if deed.asleep and deed.character in asleep else waking).append(
            deed
        )
    stances = Stances(books.roster, deeds, still=set(dreams), forced=forced)
    for deed in waking:
        for target in stances.targets(deed) if deed.attack or deed.do is Do.SHAKE else ():
            touched = stances.reaches(deed, target.id) and not books.ruling(deed, target.id).strike
            if target.id in asleep and touched:
                asleep.remove(target.id)
                books.disturbed.add(target.id)
                waking.extend(dreams[target.id])
    return asleep


def _count_team_ups(books: RoundState, stances: Stances) -> None:
    standing = {deed.entry for deed in stances.deeds}
    for sheet in books.sheets.values():
        deeds = books.battle.declared_by(sheet.id)
        major, helpers = slotted(deeds).get(Slot.MAJOR), stances.team_ups[sheet.id]
        if major is None or major.throw is None or major.entry not in standing:
            sheet.team_ups += 0 if sheet.dead else helpers
            continue
        attempt = major.throw.helped(helpers)
        faces = major.throw.faces[: attempt.dice_count]
        label = _("Team Up for {name}", name=sheet.name)
        with books.rolling(in_secret=books.secret(major)):
            extra = [books.roll(20, label) for _die in range(attempt.dice_count - len(faces))]
        major.throw = attempt.landed([*faces, *filter(None, extra)])
