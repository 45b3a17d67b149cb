"""A deed is one declared action: the kinds there are, and how one is kept until the round ends."""

from collections.abc import Sequence

from rules.d20.rolls.attempt import Throw
from rules.d20.sheet.afflictions import Affliction, Ailment, AilmentName, Course, Weakness
from rules.d20.sheet.gear import Defence, Item, Slot
from rules.d20.sheet.modifiers import Modifier
from rules.fields import Choice, Model
from rules.library.mechanics import Effect
from rules.people import Actor
from rules.text import _


class Do(Choice):
    ATTACK = "attack", _("Attack"), _("Roll Combat against a foe's Toughness.")
    GUARD = "guard", _("Guard"), _("Add your shield and weapon to someone's Toughness.")
    TEAM_UP = "team-up", _("Team Up"), _("Give an ally here advantage on their major action.")
    ABILITY = "ability", _("Use an ability"), _("Pay its Mp, and it lands at the round's end.")
    USE_ITEM = "use-item", _("Use an item"), _("A trauma kit, a potion or the like.")
    MOVE = "move", _("Move"), _("Go to an area next to this one.")
    COVER = "cover", _("Take cover"), _("Ranged and area attacks on you take −2.")
    HIDE = "hide", _("Hide"), _("Roll Larceny, so that nobody can single you out.")
    FIND = "find", _("Find"), _("Roll Knowledge to reveal what is hidden.")
    SAVE = "save", _("Saving roll"), _("Roll to end an affliction, yours or an ally's.")
    PROTECT = "protect", _("Protect"), _("Take the highest attack in an ally's place.")
    EQUIP = "equip", _("Change gear"), _("Draw, put away or pick up an item.")
    SOOTHE = "soothe", _("Soothe"), _("End an ally's Panicked.")
    DOUSE = "douse", _("Douse"), _("End a Burn.")
    SHAKE = "shake", _("Shake"), _("End another's Sleep or Allured.")
    DRAG = "drag", _("Drag"), _("Move with your captive, at half speed.")
    RELEASE = "release", _("Release"), _("Let your captive go.")
    PASS = "pass", _("That's all"), _("Tell the table not to wait for you this round.")

    @property
    def cost(self) -> Slot:
        """The least that it takes."""
        if self in (Do.ATTACK, Do.GUARD, Do.TEAM_UP, Do.USE_ITEM):
            return Slot.MAJOR
        return Slot.NONE if self in (Do.RELEASE, Do.PASS, Do.ABILITY) else Slot.MINOR


HELPFUL = (Do.TEAM_UP, Do.GUARD, Do.PROTECT)
REMEDIES = {
    Do.SOOTHE: (Ailment.PANICKED,),
    Do.DOUSE: (Ailment.BURN,),
    Do.SHAKE: (Ailment.SLEEP, Ailment.ALLURED),
}


class Common(Choice):
    BLEED = "bleed", _("Bleed")
    DONT_MOVE = "dont-move", _("Don't Move")
    PANICKED = "panicked", _("Panicked")
    TAUNTED = "taunted", _("Taunted")


class Harm(Choice):
    """What the Afflict variation can do."""

    ROLLS = "rolls", _("−2 to rolls")
    TOUGHNESS = "toughness", _("−2 Toughness")
    SPELL_POWER = "spell_power", _("−2 Spell Power")
    BLEED = "bleed", _("Bleed")
    DONT_MOVE = "dont-move", _("Don't Move")
    PANICKED = "panicked", _("Panicked")
    TAUNTED = "taunted", _("Taunted")


class Attack(Model):
    weapon: str | None = None
    weapon_bonus: int = 0
    ranged: bool = False
    wild: bool = False  # Its maker was Panicked or Frightened.
    lethal: bool = False
    sneak: bool = False
    quick: bool = False
    charge: bool = False
    disarm: bool = False
    keep: bool = False
    grapple: bool = False
    damage: bool = False
    afflict: str | None = None  # a `Harm`, or the name of one from the library
    course: Course | None = None  # of that one, as it was then
    on_critical: Common | None = None
    decoy: str | None = None
    item: str | None = None  # what a disarm is after
    more_damage: list[Modifier] = []

    @property
    def wounds(self) -> bool:
        return self.damage or not (self.afflict or self.disarm or self.grapple)


class Spell(Model):
    """An ability or an item that has effects, as it was when it was declared."""

    name: str
    effects: list[Effect]
    against: Defence | int | None = None
    ranged: bool = False
    on_allies: bool = False


class Deed(Model):
    """One declaration."""

    entry: int
    character: str
    do: Do
    cost: Slot
    text: str = ""  # "attacks Wolf 2"
    full_text: str = ""  # for the GM, where `text` leaves gear unnamed
    area: str | None = None
    targets: list[str] = []
    afflictions: list[AilmentName] = []
    # Which of several a save is against. With none, it is against them all.
    weakens: list[Weakness] = []
    frights: list[str | None] = []  # by source
    items: list[str] = []
    attack: Attack | None = None  # a spell at foes has one too
    spell: Spell | None = None
    guard: int = 0
    throw: Throw | None = None
    dc: int | None = None
    knowledge_shift: int = 0  # what a save's total gains against Allured
    shifts: dict[str, int] = {}  # and against each of the library's afflictions
    other_roll: int | None = None  # an ability's own dice
    other_natural: int | None = None  # if those dice keep a single d20
    asleep: bool = False
    readers: list[str] | None = None  # if it is secret: who may read it, beside the GMs
    # What it spent, which comes back if it is withdrawn.
    mp: int = 0
    spent: Item | None = None
    spent_from: int | None = None  # its line among the items
    team_ups: int = 0

    @property
    def text_for_gm(self) -> str:
        return self.full_text or self.text

    def told_to_gm(self, name: str) -> str:
        return _("{name} {deed}", name=name, deed=self.text_for_gm)

    @property
    def rolled(self) -> bool:
        return self.throw is not None or self.other_roll is not None

    @property
    def total(self) -> int | None:
        return self.throw.total if self.throw else self.other_roll

    @property
    def natural(self) -> int | None:
        if self.against is None:
            return None  # No face is a critical or a twist.
        return self.throw.natural if self.throw else self.other_natural

    @property
    def left_to_gm(self) -> bool:
        """Whether it does nothing unless the GM adds an effect."""
        open_ended = self.do is Do.ABILITY or (self.do is Do.USE_ITEM and not self.afflictions)
        return open_ended and self.spell is None

    @property
    def against(self) -> Defence | int | None:
        """What an attack or a spell must reach. With nothing, it just works."""
        return self.spell.against if self.spell else Defence.TOUGHNESS

    @property
    def from_afar(self) -> bool:
        means = self.spell or self.attack
        return bool(means and (means.ranged or self.area))

    def shift_for(self, affliction: Affliction) -> int:
        allured = affliction.name is Ailment.ALLURED
        return self.knowledge_shift if allured else self.shifts.get(affliction.name.casefold(), 0)

    @property
    def single_target(self) -> bool:
        return self.area is None and len(self.targets) == 1

    @property
    def can_be_intercepted(self) -> bool:
        """Whether a protector could take it."""
        return self.attack is not None and self.single_target and not self.attack.sneak

    def saves_against(self, affliction: Affliction) -> bool:
        named = affliction.name.casefold() in (each.casefold() for each in self.afflictions)
        if not (named and affliction.saveable):
            return False
        if affliction.name is Ailment.FRIGHTENED and self.frights:
            return affliction.source in self.frights
        return not (affliction.weakens and self.weakens) or affliction.weakens in self.weakens

    def seen_by(self, reader: Actor) -> bool:
        return reader.is_gm or self.readers is None or reader.id in self.readers


def slotted(deeds: Sequence[Deed]) -> dict[Slot, Deed]:
    """One combatant's deeds by the slot that each fills: the minor if it can, else the major."""
    slots: dict[Slot, Deed] = {}
    for deed in deeds:
        if deed.cost is not Slot.NONE:
            minor = deed.cost is Slot.MINOR and Slot.MINOR not in slots
            slots[Slot.MINOR if minor else Slot.MAJOR] = deed
    return slots
