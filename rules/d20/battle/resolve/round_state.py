"""What the steps of a round's end share: the GM's overrides, the dice, and the summary so far."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from pydantic import Field

from rules.d20.battle.state.battle import BattleState
from rules.d20.battle.state.deeds import Deed, Do, Harm
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.state.round_summary import Line
from rules.d20.rolls.attempt import reaches
from rules.d20.sheet.afflictions import Affliction, Ailment, AilmentName, Weakness
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.library_afflictions import from_the_library
from rules.dice import Roll
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId, Count, Mark, Model, Option, Options, Seq
from rules.library.mechanics import offering
from rules.people import ANY_MEMBER
from rules.play import Play
from rules.text import _

T = TypeVar("T")

HARMS = {each.value: each.label for each in map(Harm, Weakness)}


def _lines(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    battle = play.find(BattleState, str(values.get("battle")))
    if battle is None or not play.actor.is_gm:
        return []
    roster = Roster(play, battle)
    return [
        Option(deed.entry, deed.told_to_gm(roster.sheets[deed.character].name))
        for deed in roster.deeds
    ]


Harmed = Annotated[AilmentName, offering("afflict", lambda words: words.afflictions | HARMS)]
HitOrMiss = Annotated[
    bool | None,
    Options(lambda play, values: [Option("true", _("It works")), Option("false", _("It fails"))]),
]


class Override(Model):
    entry: Annotated[Seq, Options(_lines)] = Field(title=_("Declaration"))
    hit: HitOrMiss = Field(None, title=_("Outcome"))
    damage: Count | None = Field(None, title=_("Damage"))
    afflict: Harmed | None = Field(None, title=_("Affliction"))
    heal: Count | None = Field(None, title=_("Hp regained"))
    strike: bool = Field(False, title=_("Strike it out"))
    target: Annotated[CharacterId | None, Mark.TUCKED] = Field(
        None,
        title=_("Only for"),
        description=_("One of its targets, or anyone whom an ability catches."),
    )

    @property
    def changes(self) -> dict[str, Any]:
        return self.model_dump(exclude={"entry", "target"}, exclude_defaults=True)


class DieToRoll(Model):
    sides: int
    label: str


class RoundState:
    """A round as it is being worked out. The steps call it `books`.

    Unless it is `final`, it is the GM's preview, which rolls nothing and names everyone.
    """

    def __init__(self, roster: Roster, overrides: Iterable[Override], *, final: bool) -> None:
        self.roster, self.final = roster, final
        self.play, self.battle, self.sheets = roster.play, roster.battle, roster.sheets
        self.lines: list[Line] = []
        self.dice_left: list[DieToRoll] = []
        self.secret_rolls: list[Roll] = []
        self.lethal: set[str] = set()
        self.disturbed: set[str] = set()  # attacked, hit or not
        self.attacked: set[str] = set()  # those who made an attack
        self.last_totals: dict[tuple[str, str], int] = {}  # by attacker and target
        self.decreed: list[tuple[Deed, Fighter, Override]] = []  # the GM's own effects
        self.unruled: list[Deed] = []  # those that need an effect from the GM, and have none
        self.struck: dict[int, Fighter] = {}  # by entry, the first whom each spell has hit
        self.overrides: dict[int, dict[str | None, Override]] = defaultdict(dict)
        self._take(overrides)
        self.standing = {sheet.id for sheet in self.sheets.values() if sheet.active}
        self.was_dead = {sheet.id for sheet in self.sheets.values() if sheet.dead}

        # A spell's formulas read the numbers of the round's start, so that all land together.
        casting = self.sheets.values() if any(deed.spell for deed in roster.deeds) else ()
        self.numbers = {sheet.id: sheet.named_numbers() for sheet in casting}
        # Saves are against the DCs of the round's start, and only what was held then wears off.
        held = [(sheet, each) for sheet in self.sheets.values() for each in sheet.afflictions]
        self.wearing_off = [(sheet, each) for sheet, each in held if not each.just_caught]
        self.dcs: dict[str, list[tuple[Affliction, int]]] = defaultdict(list)
        for sheet, each in held:
            self.dcs[sheet.id].append((each, roster.save_dc(sheet, each)))
            each.just_caught = False  # From here on, it marks what this round's end inflicts.

    def _take(self, overrides: Iterable[Override]) -> None:
        deeds = {deed.entry: deed for deed in self.roster.deeds}
        for each in overrides:
            if each.entry not in deeds:
                raise Refusal(_("Entry {seq} is not a declaration of this round.", seq=each.entry))
            if each.target in self.overrides[each.entry]:
                message = _("Entry {seq} is overruled twice.", seq=each.entry)
                raise Invalid(message, field="overrides")
            if each.target:
                self._check_aimed(deeds[each.entry], each.target)
            if each.afflict and not (isinstance(each.afflict, Ailment) or each.afflict in HARMS):
                from_the_library(self.play, each.afflict, "overrides")
            if each.changes:
                self.overrides[each.entry][each.target] = each

    def _check_aimed(self, deed: Deed, target: str) -> None:
        in_area = deed.attack and target in self.sheets and self.roster[target].area == deed.area
        open_ended = deed.do in (Do.ABILITY, Do.USE_ITEM) and target in self.sheets
        if not (in_area or open_ended or target in deed.targets):
            message = _("Entry {seq} was not aimed at that character.", seq=deed.entry)
            raise Invalid(message, field="overrides")

    def ruling(self, deed: Deed, target: str | None = None) -> Override:
        """The GM's word on a deed, as it bears on one target. With none, it changes nothing."""
        given = self.overrides.get(deed.entry, {})
        target = target or (deed.targets[0] if deed.single_target else None)
        changes = {
            k: v for key in (None, target) if key in given for k, v in given[key].changes.items()
        }
        return Override.model_construct(entry=deed.entry, **changes)

    def succeeds(self, deed: Deed, dc: int) -> bool:
        ruled = self.ruling(deed).hit
        if ruled is not None:
            return ruled
        return deed.natural is not None and reaches(deed.natural, deed.total or 0, dc)

    # Dice.

    def roll(self, sides: int, label: str) -> int | None:
        if self.final:
            return self.play.dice.roll(f"1d{sides}", label).total
        self.dice_left.append(DieToRoll(sides=sides, label=label))
        return None

    def pick(self, options: Sequence[T], label: str) -> T | None:
        if self.final or len(options) == 1:
            return self.play.dice.pick(options, label)
        self.dice_left.append(DieToRoll(sides=len(options), label=label))
        return None

    @contextmanager
    def rolling(self, *, in_secret: bool) -> Iterator[None]:
        """Secret dice are rolled, or typed, in their turn, but are kept out of the entry."""
        if not in_secret:
            yield
            return
        with self.play.dice.off_the_log() as rolls:
            yield
        self.secret_rolls += rolls

    # Writing the summary.

    def unseen(self, sheet: Fighter) -> bool:
        return self.final and sheet.hidden

    def secret(self, deed: Deed) -> bool:
        return self.final and (deed.readers is not None or self.sheets[deed.character].hidden)

    def numbers_open(self, sheet: Fighter) -> bool:
        return not self.final or sheet.numbers_seen_by(ANY_MEMBER)

    def name(self, sheet: Fighter) -> str:
        return _("Someone unseen") if self.unseen(sheet) else sheet.name

    def tell(
        self,
        deed: Deed,
        text: str,
        target: Fighter | None = None,
        *,
        felt: bool = False,
        ruling: Override | None = None,
        **details: Any,
    ) -> None:
        """A secret deed is told only when someone in view has `felt` it, and with no numbers."""
        actor = self.sheets[deed.character]
        aimed_at = (self.sheets[each] for each in deed.targets if each in self.sheets)
        secret = self.secret(deed) or any(map(self.unseen, aimed_at))
        if (target and self.unseen(target)) or (secret and not felt):
            return
        overridden = bool((ruling or self.ruling(deed)).changes)
        rolled = {"natural": deed.natural, "total": deed.total}
        fields = {"do": deed.do.value, "entry": deed.entry, **rolled, **details}
        if secret:
            fields |= {"entry": None, "natural": None, "total": None}
        line = Line(
            text=_("{line} (GM's ruling)", line=text) if overridden else text,
            character=None if self.unseen(actor) else actor.id,
            target=target.id if target else None,
            overridden=overridden,
            **fields,
        )
        self.lines.append(line)

    def tell_the_unseen_last(self) -> None:
        """Where hidden combatants' lines came would give away their names and totals."""
        self.lines.sort(key=lambda line: "" if line.character else line.text)

    def tell_deed(self, deed: Deed, upshot: str = "", **details: Any) -> None:
        """A line of the deed's own words, and what came of it."""
        name = self.sheets[deed.character].name
        words = deed.text if self.final else deed.text_for_gm
        said = _("{name} {deed}: {upshot}.") if upshot else _("{name} {deed}.")
        target = self.sheets.get(deed.targets[0]) if deed.single_target else None
        self.tell(deed, said.format(name=name, deed=words, upshot=upshot), target, **details)

    def note(
        self, sheet: Fighter, do: str, message: str, damage: int = 0, **values: object
    ) -> None:
        """A line for what happens to one combatant through nobody's deed, such as Burn."""
        if not self.unseen(sheet):
            text = message.format(name=sheet.name, **values)
            self.lines.append(Line(text=text, character=sheet.id, do=do, damage=damage))
