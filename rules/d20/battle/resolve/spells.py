"""Effects at a round's end: of spells and items, and of afflictions that bite each round."""

from contextlib import AbstractContextManager

from rules.d20.battle.resolve.round_state import RoundState
from rules.d20.battle.state.deeds import Deed
from rules.d20.battle.state.stances import Stances
from rules.d20.rolls.attempt import figures
from rules.d20.sheet import changes
from rules.d20.sheet.add_affliction import suffer
from rules.d20.sheet.afflictions import Affliction, Ailment, label_of
from rules.d20.sheet.fighter import Fighter
from rules.dice import Expression, Names
from rules.errors import Invalid, Refusal
from rules.library.effects import Casting, happenings_in_words
from rules.library.mechanics import Effect
from rules.sheets import Sheet
from rules.text import _, listed, number


class RoundCasting(Casting):
    """Nothing here is refused, or one bad formula would hold up the whole battle."""

    source: Fighter

    def __init__(self, books: RoundState, source: Fighter, cause: str) -> None:
        super().__init__(books.play, source, cause)
        self.books = books
        self.more_damage = 0  # for the first Hp that it takes
        self.damage = 0  # so far

    @classmethod
    def of(cls, books: RoundState, deed: Deed) -> "RoundCasting":
        assert deed.spell is not None
        return cls(books, books.sheets[deed.character], deed.spell.name)

    def on(self, deed: Deed, effects: list[Effect], target: Fighter) -> list[str]:
        with self.books.rolling(in_secret=self.books.secret(deed) or target.hidden):
            return [each.words for each in self.on_target(effects, target)]

    def numbers_of(self, sheet: Sheet) -> Names:
        return self.books.numbers.get(sheet.id) or sheet.named_numbers()

    def in_secret(self) -> AbstractContextManager[object]:
        return self.books.rolling(in_secret=True)

    def amount(self, formula: Expression, label: str) -> int | None:
        if self.books.final or not formula.has_dice:
            return super().amount(formula, label)
        for die in self.play.dice.stand_ins().roll(formula).dice:
            self.books.roll(die.sides, label)
        return None

    def roll_table(self, name: str) -> str:
        try:
            return (
                super().roll_table(name)
                if self.books.final
                else _("A roll on “{table}”.", table=name)
            )
        except Refusal:
            return _("The GM judges a roll on “{table}”.", table=name)

    def failed(self, fault: Invalid) -> str:
        return _("nothing, for its formula fails ({fault})", fault=fault.detail.removesuffix("."))

    def change(self, sheet: Sheet, field: str, amount: int) -> str:
        assert isinstance(sheet, Fighter)
        if field == "hp" and amount < 0:
            amount, self.more_damage = min(amount - self.more_damage, 0), 0
            self.damage -= amount
        told = self.books.numbers_open(sheet)
        return changes.change(sheet, field, self.words.label(field), amount, told=told)

    def afflict(self, sheet: Sheet, name: str, rounds: int | None) -> str:
        assert isinstance(sheet, Fighter)
        new = changes.brought_on(self.play, sheet, name, rounds, self.source)
        try:
            return inflict(self.books, sheet, new) if new else changes.left_to_the_gm(name)
        except Refusal:
            return _("no {label}", label=self.words.label(name))

    def cure(self, sheet: Sheet, name: str) -> str:
        assert isinstance(sheet, Fighter)
        return changes.cure(sheet, name, told=self.books.numbers_open(sheet))


def inflict(books: RoundState, target: Fighter, new: Affliction) -> str:
    new.just_caught, stand_ins = True, books.play.dice.stand_ins()
    if new.name is Ailment.BURN or new.course:
        target.afflictions.append(new)  # One that it held already must still bite this round.
    else:
        with books.rolling(in_secret=target.hidden):
            suffer(target, new, books.play.dice if books.final else stand_ins)
    for roll in stand_ins.rolls:
        books.roll(roll.dice[0].sides, roll.label)
    return label_of(new.name) if stand_ins.rolls else new.label


def cast_in_peace(books: RoundState, stances: Stances, deed: Deed) -> None:
    """A spell that is no attack."""
    assert deed.spell is not None
    casting, dc = RoundCasting.of(books, deed), deed.against
    needed = _("DC {dc}", dc=number(dc)) if type(dc) is int else ""
    rolled = figures(deed.total or 0, needed, deed.natural) if dc is not None else ""
    for target in stances.targets(deed) if deed.targets or deed.area else [casting.source]:
        ruling, effects = books.ruling(deed, target.id), []
        works = ruling.hit is not False and (dc is None or books.succeeds(deed, target.defence(dc)))
        if not stances.reaches(deed, target.id):
            upshot = _("out of reach")
        elif works and not ruling.strike:
            books.struck.setdefault(deed.entry, target)
            effects = casting.on(deed, deed.spell.effects, target)
            upshot = listed(effects) or _("it works")
        else:
            upshot = _("it fails")
        secret = books.secret(deed)
        said = (
            _("{name} uses {item} on {whom}")
            if target is not casting.source
            else _("{name} uses {item}")
        )
        said = said.format(
            name=books.name(casting.source),
            item=_("something") if secret else deed.spell.name,
            whom=target.name,
        )
        said = f"{said} ({rolled})" if rolled and not secret else said
        hit = books.struck.get(deed.entry) is target or bool(effects)
        books.tell(deed, f"{said}: {upshot}.", target, felt=bool(effects), ruling=ruling, hit=hit)


def finish_spell(books: RoundState, deed: Deed) -> None:
    """If it worked on anyone: its effects on its user, its tables and its words."""
    assert deed.spell is not None
    if target := books.struck.get(deed.entry):
        casting = RoundCasting.of(books, deed)
        with books.rolling(in_secret=books.secret(deed)):
            happened = casting.the_rest(deed.spell.effects, target)
        felt = [each for each in happened if each.character]
        if told := felt if books.secret(deed) else happened:
            books.tell(
                deed, happenings_in_words(told), casting.source, felt=bool(felt), do="effect"
            )


def bite(books: RoundState, sheet: Fighter, affliction: Affliction) -> None:
    assert affliction.course is not None
    casting = RoundCasting(books, sheet, affliction.name)
    with books.rolling(in_secret=sheet.hidden):
        happened = casting.the_rest(affliction.course.each_round, None)
    if happened:
        effects = listed(each.words.removesuffix(".") for each in happened)
        said = _("{name} suffers from {label}: {effects}.")
        books.note(sheet, "suffers", said, casting.damage, label=affliction.label, effects=effects)
