"""What harm, healing and other effects do to a sheet. Each returns a few words for everyone."""

from rules.d20.sheet.add_affliction import next_level
from rules.d20.sheet.afflictions import Affliction, Ailment, as_ailment, label_of
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.library_afflictions import AfflictionEntry
from rules.dice.formulas import name_for
from rules.library.effects import change_in_words
from rules.play import Play
from rules.text import _

LEAST = {"mp": 0, "condition": 0, "max_hp": 1, "max_mp": 0}
OTHER_NUMBERS = (*LEAST, "base_toughness", "spell_power")


def wound(sheet: Fighter, damage: int) -> str:
    """It tells what was really lost."""
    lost = min(damage, sheet.hp)
    sheet.hp -= lost
    return _("−{damage} Hp", damage=lost) if lost else _("no Hp left to lose")


def heal(sheet: Fighter, amount: int, *, told: bool) -> str:
    if sheet.dead or sheet.unhealing:
        return _("can't regain Hp") if told else _("healing")
    gained = max(min(amount, sheet.effective_max_hp - sheet.hp), 0)
    sheet.hp += gained
    if not told:
        return _("healing")
    return _("+{amount} Hp", amount=gained) if gained else _("already on full Hp")


def change(sheet: Fighter, field: str, label: str, amount: int, *, told: bool) -> str:
    """Unless the sheet's numbers may be `told`, the words don't say where it stopped."""
    if field == "hp" and amount:
        return wound(sheet, -amount) if amount < 0 else heal(sheet, amount, told=told)
    if field in OTHER_NUMBERS:
        had = getattr(sheet, field)
        now = max(had + amount, LEAST.get(field, had + amount))
        now = min(now, max(sheet.effective_max_mp, had)) if field == "mp" else now
        setattr(sheet, field, now)
        return change_in_words(label, now - had if told else amount)
    if amount:
        skill = next((each for each in sheet.skills if name_for(each) == name_for(field)), field)
        sheet.learn([skill])
        sheet.skills[skill] += amount
    return change_in_words(label, amount)


def brought_on(
    play: Play, sheet: Fighter, name: str, rounds: int | None, source: Fighter
) -> Affliction | None:
    """The affliction that an effect names, if there still is one."""
    name = as_ailment(name)
    if isinstance(name, Ailment):
        new = Affliction(name=name, rounds=rounds, level=next_level(sheet, name))
    elif (entry := AfflictionEntry.named(play, name)) and entry.works_for(play, source):
        new = entry.caught(rounds=rounds)
    else:
        return None
    if new.name is Ailment.GRAPPLED:  # Nobody's hands hold it, so it can't be dragged or let go.
        new.dc = source.effective_spell_power
    elif source is not sheet:
        new.source, new.magical = sheet.blame(source), True
    return new


def left_to_the_gm(name: str) -> str:
    return _("{affliction}, as the GM judges", affliction=name)


def cure(sheet: Fighter, name: str, *, told: bool) -> str:
    """What this very round's end has inflicted can't be shed yet."""
    name = sheet.spelt(as_ailment(name))
    ended = [each for each in sheet.held(name) if not each.just_caught]
    sheet.shed(ended)
    if not told:
        return _("a cure for {label}", label=label_of(name))
    return (
        _("{label} ends", label=ended[0].label)
        if ended
        else _("no {label} to cure", label=label_of(name))
    )
