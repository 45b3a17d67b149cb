"""What modifiers and effects mean in the d20 game, outside a round's end."""

from functools import cached_property

from rules.alphabet import alphabetical
from rules.d20.battle.state.battle import free_captives
from rules.d20.library.entries import ability_in_words
from rules.d20.rolls.attempt import known_skills
from rules.d20.sheet import changes
from rules.d20.sheet.add_affliction import suffer
from rules.d20.sheet.afflictions import AILMENTS, skill_label
from rules.d20.sheet.fighter import MELEE, RANGED, SAVE, Fighter
from rules.d20.sheet.gear import Ability, Item, modifiers_of
from rules.d20.sheet.house_rules import COMBAT, SKILLS, SURVIVAL
from rules.d20.sheet.library_afflictions import AfflictionEntry
from rules.d20.sheet.modifiers import working
from rules.dice.formulas import name_for
from rules.errors import Refusal
from rules.library.mechanics import Modifier
from rules.library.sentences import mechanics_in_words
from rules.library.vocabulary import Labels, Vocabulary
from rules.people import ANY_MEMBER
from rules.sheets import Sheet
from rules.text import _

NUMBERS = {
    "hp": _("Hp"),
    "mp": _("Mp"),
    "max_hp": _("maximum Hp"),
    "max_mp": _("maximum Mp"),
    "toughness": _("Toughness"),
    "base_toughness": _("base Toughness"),
    "spell_power": _("Spell Power"),
    "condition": _("Condition"),
}
OF_ROLLS = {"rolls": _("all rolls"), "hit": _("attack rolls"), "damage": _("damage")}


class D20Vocabulary(Vocabulary):
    labels = NUMBERS | OF_ROLLS | {name_for(key): label for key, label in AILMENTS.items()}
    occasions = {MELEE: _("up close"), RANGED: _("at range"), SAVE: _("in a save")}
    npc_fields = (
        "skills",
        "max_hp",
        "max_mp",
        "base_toughness",
        "spell_power",
        "abilities",
        "items",
    )
    sample = {"skills": dict.fromkeys(SKILLS, 2), "max_hp": 20, "hp": 10, "max_mp": 10, "mp": 5}

    @cached_property
    def skills(self) -> Labels:
        return {skill: skill_label(skill) for skill in known_skills(self.play)}

    @cached_property
    def numbers(self) -> Labels:
        return {name_for(key): label for key, label in self.skills.items()} | self.labelled(
            *NUMBERS
        )

    @cached_property
    def modifiable(self) -> Labels:
        others = self.labelled("toughness", "spell_power", "max_hp", "max_mp")
        return self.labelled(*OF_ROLLS) | self.skills | others

    @cached_property
    def changeable(self) -> Labels:
        return self.labelled("hp", *changes.OTHER_NUMBERS) | self.skills

    @cached_property
    def afflictions(self) -> Labels:
        own = sorted((each.name for each in self.play.visible(AfflictionEntry)), key=alphabetical)
        return {name: name for name in own} | self.labelled(*AILMENTS)

    def describe(self, thing: Ability | Item) -> list[str]:
        if isinstance(thing, Ability):
            return ability_in_words(self, thing)
        return mechanics_in_words(self, modifiers_of(thing), thing.effects)

    def change(self, sheet: Sheet, field: str, amount: int) -> str:
        assert isinstance(sheet, Fighter)
        told = sheet.numbers_seen_by(ANY_MEMBER)
        return changes.change(sheet, field, self.label(field), amount, told=told)

    def afflict(self, sheet: Sheet, name: str, rounds: int | None, source: Sheet) -> str:
        assert isinstance(sheet, Fighter)
        assert isinstance(source, Fighter)
        new = changes.brought_on(self.play, sheet, name, rounds, source)
        if new is None:
            return changes.left_to_the_gm(name)
        try:
            suffer(sheet, new, self.play.dice)
        except Refusal:
            return _("no {label}", label=self.label(name))
        return new.label

    def cure(self, sheet: Sheet, name: str) -> str:
        assert isinstance(sheet, Fighter)
        return changes.cure(sheet, name, told=sheet.numbers_seen_by(ANY_MEMBER))

    def settle(self, sheet: Sheet) -> None:
        assert isinstance(sheet, Fighter)
        was = sheet.status
        sheet.settle()
        if sheet.status is not was:
            free_captives(self.play, sheet)
            if not sheet.hidden or self.play.has_named(sheet):
                said = _("{name} is dead.") if sheet.dead else _("{name} is down.")
                self.play.remark(said.format(name=sheet.name))

    def working(self, sheet: Sheet, modifier: Modifier, name: str) -> str:
        assert isinstance(sheet, Fighter)
        to, when = modifier.to, modifier.when
        usual = {
            "damage": sheet.rules.hit_damage,
            "toughness": sheet.base_toughness,
            **{name: getattr(sheet, name) for name in ("spell_power", "max_hp", "max_mp")},
        }
        if to in usual:
            terms = sheet.terms(to, when=[when])
            return f"{self.label(to)[:1].upper()}{self.label(to)[1:]}: {working(usual[to], terms)}"
        when = MELEE if to == "hit" and when not in self.occasions else when
        skill = to if to not in OF_ROLLS else SURVIVAL if when == SAVE else COMBAT
        return working("d20", sheet.skill_terms(skill, when=when))
