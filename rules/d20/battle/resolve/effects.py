"""Step 5: saves, cures, hiding and finding, changes of gear, and the GM's own effects."""

from rules.d20.battle.resolve.round_state import Override, RoundState
from rules.d20.battle.resolve.spells import cast_in_peace, finish_spell, inflict
from rules.d20.battle.state.deeds import REMEDIES, Deed, Do
from rules.d20.battle.state.found_foes import Sighting, sightings
from rules.d20.battle.state.stances import Stances
from rules.d20.rolls.attempt import extreme, figures, reaches
from rules.d20.sheet.add_affliction import next_level, untreated
from rules.d20.sheet.afflictions import Affliction, Ailment, Weakness
from rules.d20.sheet.changes import heal, wound
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.gear import carried, change_hands, named, put_in
from rules.d20.sheet.library_afflictions import from_the_library
from rules.people import ANY_MEMBER
from rules.text import _, listed, number

AT_A_TOUCH = (Do.SAVE, Do.USE_ITEM, *REMEDIES)


def take_effect(books: RoundState, stances: Stances) -> None:
    hiding = [sheet for sheet in books.sheets.values() if books.roster[sheet.id].hiding is not None]
    exposed = set(books.attacked)
    for deed in stances.deeds:
        if deed.do in AT_A_TOUCH and not stances.reaches(deed, deed.targets[0]):
            books.tell_deed(deed, _("out of reach"), hit=False)
            continue
        if deed.spell:
            if deed.attack is None:
                cast_in_peace(books, stances, deed)
            finish_spell(books, deed)
        elif deed.do is Do.SAVE:
            _save(books, deed)
        elif deed.do in REMEDIES:
            _remedy(books, deed, *REMEDIES[deed.do])
        elif deed.left_to_gm:
            _leave_to_gm(books, deed)
        elif deed.do is Do.USE_ITEM:
            _treat(books, deed)
        elif deed.do is Do.EQUIP:
            _equip(books, deed, stances.origin[deed.entry])
        elif deed.do is Do.FIND:
            exposed |= _find(books, deed, hiding)
        if deed.attack is None:
            named_by_gm = filter(None, books.overrides.get(deed.entry, ()))
            for target in dict.fromkeys([*deed.targets, *named_by_gm] or [deed.character]):
                if target in books.sheets:
                    books.decreed.append((deed, books.sheets[target], books.ruling(deed, target)))

    for deed in stances.deeds:
        if deed.do is Do.HIDE:
            _hide(books, deed, exposed)
    for character in exposed:
        books.roster[character].hiding = None
    for sheet in books.sheets.values():
        for each in _held_before(sheet, *REMEDIES[Do.SHAKE]) if sheet.id in books.disturbed else ():
            sheet.shed([each])
            books.note(sheet, "ends", _("{name} is jolted out of {label}."), label=each.label)
    for decree in books.decreed:
        _decree(books, *decree)


def _held_before(sheet: Fighter, *names: Ailment) -> list[Affliction]:
    return [each for each in sheet.held(*names) if not each.just_caught]


def _save(books: RoundState, deed: Deed) -> None:
    assert deed.throw is not None
    patient, ruled = books.sheets[deed.targets[0]], books.ruling(deed).hit
    said, all_ended = [], True
    for affliction, dc in books.dcs[patient.id]:
        if not deed.saves_against(affliction):
            continue
        shift = deed.shift_for(affliction)
        total = deed.throw.total + shift
        ends = reaches(deed.throw.natural, total, dc) if ruled is None else ruled
        all_ended &= ends
        if ends:
            patient.shed([affliction])
        if affliction.name is Ailment.FRIGHTENED:
            affliction.failed_in_sight = True
            source = patient.culprit(affliction)
            if ends and source and source not in patient.immune_to:
                patient.immune_to.append(source)
        known_dc = books.roster.dc_seen_by(patient, affliction, ANY_MEMBER)
        open_dc = known_dc and books.numbers_open(patient)
        rolled = _against(deed, dc if open_dc or not books.final else None, shift)
        verdict = _("{label} ends ({figures})") if ends else _("{label} holds ({figures})")
        said.append(verdict.format(label=affliction.label, figures=rolled))
    books.tell_deed(deed, listed(said) or _("there is no need"), hit=bool(said) and all_ended)


def _against(deed: Deed, dc: int | None, shift: int = 0) -> str:
    needed = "" if dc is None else _("DC {dc}", dc=number(dc))
    return figures((deed.total or 0) + shift, needed, deed.natural)


def _remedy(books: RoundState, deed: Deed, *names: Ailment) -> None:
    patient = books.sheets[deed.targets[0]]
    ended = _held_before(patient, *names)
    patient.shed(ended)
    said = _("{label} ends", label=listed(each.label for each in ended))
    books.tell_deed(deed, said if ended else _("there is no need"), hit=bool(ended))


def _treat(books: RoundState, deed: Deed) -> None:
    if deed.dc is None:
        return _remedy(books, deed, Ailment.BLEED)
    fractures = untreated(books.sheets[deed.targets[0]], Ailment.FRACTURE)
    works = bool(fractures) and books.succeeds(deed, deed.dc)
    if works:
        fractures[0].treated = True
    said = _("the Fracture is set ({figures})") if works else _("the kit is wasted ({figures})")
    return books.tell_deed(deed, said.format(figures=_against(deed, deed.dc)), hit=works)


def _leave_to_gm(books: RoundState, deed: Deed) -> None:
    judged = deed.natural is not None and (deed.dc is not None or extreme(deed.natural))
    hit = books.succeeds(deed, deed.dc or 0) if judged else books.ruling(deed).hit
    rolled = _against(deed, deed.dc) if deed.rolled else ""
    verdict = "" if hit is None else _("it works") if hit else _("it fails")
    books.tell_deed(deed, ", ".join(filter(None, [rolled, verdict])), hit=hit)
    if hit is not False and not books.overrides.get(deed.entry):
        books.unruled.append(deed)


def _equip(books: RoundState, deed: Deed, area: str) -> None:
    sheet, ground = books.sheets[deed.character], books.battle.ground
    chosen = []
    for name in deed.items:
        item = named(carried(sheet.items), name)
        lying = (each for each in ground if each.area == area and each.item.name == name)
        if item is None and (dropped := next(lying, None)):
            ground.remove(dropped)
            item = put_in(sheet.items, dropped.item)
        if item:
            chosen.append(item)
    change_hands(sheet.items, chosen)
    whole = len(chosen) == len(deed.items)
    books.tell_deed(deed, "" if whole else _("too late, for it is gone"), hit=whole)


def _find(books: RoundState, deed: Deed, hiding: list[Fighter]) -> set[str]:
    roster = books.roster
    found = [
        foe
        for foe in hiding
        if roster.opposed(deed.character, foe.id)
        and books.succeeds(deed, roster[foe.id].hiding or 0)
    ]
    finder = books.sheets[deed.character]
    unknown = [foe for foe in found if foe.hidden and not finder.hidden]
    for foe in unknown:
        if foe.id not in sightings(books.play):
            by = "" if books.secret(deed) else finder.name
            books.play.add(Sighting(entry=books.play.seq, character=foe.id, finder=by))
    finds = [
        _("{name}, if you then reveal it", name=foe.name) if foe in unknown else foe.name
        for foe in found
        if not books.unseen(foe)
    ]
    if deed.dc is not None and books.succeeds(deed, deed.dc):
        finds.append(_("what was hidden"))
    what = listed(finds) or _("nothing")
    said = _("finds {what} ({figures})", what=what, figures=_against(deed, deed.dc))
    books.tell_deed(deed, said, hit=bool(finds))
    return {foe.id for foe in found if foe not in unknown}


def _hide(books: RoundState, deed: Deed, exposed: set[str]) -> None:
    assert deed.dc is not None
    if deed.character in exposed:
        gave_away = deed.character in books.attacked
        books.tell_deed(deed, _("the attack spoils it") if gave_away else _("found"), hit=False)
        return
    hidden = books.succeeds(deed, deed.dc)
    if hidden:
        stance = books.roster[deed.character]
        stance.hiding, stance.hid_in_secret = deed.total, deed.readers is not None
    said = _("hidden ({figures})") if hidden else _("no luck ({figures})")
    books.tell_deed(deed, said.format(figures=_against(deed, deed.dc)), hit=hidden)


def _decree(books: RoundState, deed: Deed, target: Fighter, ruling: Override) -> None:
    """Damage, healing or an affliction that the GM adds to a line."""
    if ruling.strike or ruling.hit is False:
        return
    effects = []
    if ruling.damage:
        effects.append(wound(target, ruling.damage))
    if ruling.heal:
        effects.append(heal(target, ruling.heal, told=books.numbers_open(target)))
    if ruling.afflict:
        maker = books.sheets[deed.character]
        source = None if maker is target else target.blame(maker)
        if isinstance(ruling.afflict, Ailment) or ruling.afflict in tuple(Weakness):
            new = Affliction.named(ruling.afflict, source=source)
        else:
            new = from_the_library(books.play, ruling.afflict, "overrides", source=source)
        new.level, new.magical = next_level(target, new.name), deed.do is Do.ABILITY
        effects.append(inflict(books, target, new))
    if effects:
        said = _("{name}: {effects}.", name=target.name, effects=listed(effects))
        books.tell(
            deed, said, target, felt=True, ruling=ruling, hit=True, damage=ruling.damage or 0
        )
