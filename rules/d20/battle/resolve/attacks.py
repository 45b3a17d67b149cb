"""Steps 2 and 3: quick attacks land, and then all the others."""

from collections import defaultdict

from rules.d20.battle.resolve.blow import Blow, tell_blow
from rules.d20.battle.resolve.friendly_fire import go_astray
from rules.d20.battle.resolve.round_state import RoundState
from rules.d20.battle.resolve.spells import RoundCasting, inflict
from rules.d20.battle.state.battle import Dropped
from rules.d20.battle.state.deeds import Deed, Do, Harm
from rules.d20.battle.state.roster import precedence
from rules.d20.battle.state.stances import Stances
from rules.d20.rolls.attempt import CRITICAL, reaches
from rules.d20.sheet.afflictions import AFFLICT_ROUNDS, OWN_ROUNDS, Affliction, Ailment, Course
from rules.d20.sheet.changes import wound
from rules.d20.sheet.fighter import Fighter, by_name
from rules.d20.sheet.gear import Defence, Item, Kind, named, put_in, take_out
from rules.d20.sheet.modifiers import Modifier, total_of, working
from rules.people import ANY_MEMBER
from rules.text import _


class Attacks:
    """All of a round's attacks."""

    def __init__(self, books: RoundState, stances: Stances) -> None:
        self.books, self.stances = books, stances
        self.deeds = [deed for deed in stances.deeds if deed.attack]
        # Of an attack and a spell, it is the attack that a quick one must beat.
        by_rank = sorted(self.deeds, key=lambda deed: deed.do is Do.ATTACK)
        self.attacks = {deed.character: deed for deed in by_rank}
        self.felled: set[str] = set()
        self.setbacks: dict[str, int] = defaultdict(int)  # what quick attacks took off a total
        self.disarmed: set[str] = set()
        self.seized: dict[str, Blow] = {}  # this round's grapples, by captive
        self.flying: list[tuple[Blow, Item]] = []
        self.guarded_by_unrevealed = {
            deed.targets[0]
            for guard, deed in stances.guards.items()
            if not (books.secret(deed) or books.sheets[guard].numbers_seen_by(ANY_MEMBER))
        }

    def fight(self) -> None:
        blows = [blow for deed in self.deeds for blow in self._aim(deed)]
        self._protect(blows)
        quick: dict[int, list[Blow]] = defaultdict(list)
        others: list[Blow] = []
        for blow in blows:
            (quick[blow.rolled] if self._lands_first(blow) else others).append(blow)
        for total in sorted(quick, reverse=True):
            self._land(quick[total])
        self._land(others)
        self._scatter()
        for blow in blows:
            if blow.hit is False and blow.deed.single_target and not blow.taken_unseen:
                go_astray(self.books, self.stances, blow)

    def _aim(self, deed: Deed) -> list[Blow]:
        assert deed.attack is not None
        books, blows = self.books, []
        attacker, targets = books.sheets[deed.character], self.stances.targets(deed)
        books.attacked.add(attacker.id)
        if all(map(books.unseen, targets)):
            books.tell_deed(deed, _("nobody is in sight"), hit=False)
        for target in sorted(targets, key=by_name):
            ruling = books.ruling(deed, target.id)
            if deed.single_target and ruling.hit is None and (ruling.damage or ruling.afflict):
                ruling.hit = True
            names = {"name": books.name(attacker), "target": target.name}
            if ruling.strike:
                said = _("{name}'s attack on {target} is struck out.", **names)
                books.tell(deed, said, target, ruling=ruling, hit=False)
            elif ruling.hit or self.stances.reaches(deed, target.id):
                books.disturbed.add(target.id)
                blows.append(Blow(deed, deed.attack, attacker, target, ruling))
            else:
                said = _("{target} is out of {name}'s reach.", **names)
                books.tell(deed, said, target, hit=False)
        return blows

    def _protect(self, blows: list[Blow]) -> None:
        """The toughest protector takes the highest attack. `max` keeps the first name of a tie."""
        threats: dict[str, list[Blow]] = defaultdict(list)
        for blow in blows:
            if blow.deed.can_be_intercepted:
                threats[blow.target.id].append(blow)
        for ward, aimed in threats.items():
            protector = self.stances.protector_of(ward)
            seen = [blow for blow in aimed if blow.attacker is not protector]
            if protector and seen:
                blow = max(seen, key=lambda blow: blow.rolled)
                blow.shielded, blow.target = blow.target, protector

    def _lands_first(self, blow: Blow) -> bool:
        theirs = self.attacks.get(blow.seen_target.id)
        if theirs is None or theirs.throw is None:
            return blow.attack.quick
        return blow.attack.quick and blow.rolled > theirs.throw.total

    def _land(self, together: list[Blow]) -> None:
        """All are judged before any is applied, so two fighters can fell each other."""
        blows = []
        for blow in together:
            if blow.attacker.id in self.felled:
                said = _("{name} falls before striking {target}.")
                target = blow.seen_target
                said = said.format(name=self.books.name(blow.attacker), target=target.name)
                self.books.tell(blow.deed, said, target, hit=False)
            else:
                blows.append(blow)
        for blow in [each for each in blows if each.attack.grapple]:
            if self._judge(blow) and not _beyond_grasp(blow):
                self.stances.void_guard(blow.target.id)
        for blow in [each for each in blows if not each.attack.grapple]:
            self._judge(blow)
        # The highest total has first claim on an item or a hold. Equals stay in order of name.
        for blow in sorted(blows, key=lambda blow: -blow.total):
            tell_blow(self.books, blow, *(self._apply(blow) if blow.hit else (0, [])))

    def _judge(self, blow: Blow) -> bool:
        blow.total = blow.rolled + self.setbacks[blow.attacker.id]
        hit = self._hits(blow, self.stances.defence(blow.deed, blow.target))
        blow.hit = hit if blow.ruling.hit is None else blow.ruling.hit
        blow.needed = self._needed(blow, hit=hit)
        if blow.deed.do is Do.ATTACK and not blow.attack.sneak:
            self.books.last_totals[blow.attacker.id, blow.target.id] = blow.total
        return blow.hit

    def _hits(self, blow: Blow, terms: list[Modifier]) -> bool:
        natural, needed = blow.deed.natural, blow.target.defence(blow.deed.against)
        return natural is None or reaches(natural, blow.total, needed + total_of(terms))

    def _needed(self, blow: Blow, *, hit: bool) -> str:
        """The number to tell. A secret guard goes unsaid, as does a sum that it made untrue."""
        books, target, against = self.books, blow.target, blow.deed.against
        if not books.numbers_open(target):
            return ""
        if books.final and against is Defence.TOUGHNESS and target.id in self.guarded_by_unrevealed:
            return ""
        guards = (deed for deed in self.stances.guards.values() if target.id in deed.targets)
        unsaid = sum(deed.guard for deed in guards if books.secret(deed))
        terms = self.stances.defence(blow.deed, target, less=unsaid)
        return working(target.defence(against), terms) if hit == self._hits(blow, terms) else ""

    def _apply(self, blow: Blow) -> tuple[int, list[str]]:
        """The damage, and a few words for each effect."""
        target, ruling = blow.target, blow.ruling
        hindrance, had_hp = target.hindrance, target.hp > 0
        damage, effects = self._cast(blow) if blow.deed.spell else self._strike(blow)
        if ruling.heal or ruling.afflict not in (None, *Harm):
            afflict = None if ruling.afflict in tuple(Harm) else ruling.afflict
            rest = ruling.model_copy(update={"damage": None, "afflict": afflict})
            self.books.decreed.append((blow.deed, target, rest))
        if damage and blow.attack.more_damage and ruling.damage is None:
            terms = "" if self.books.secret(blow.deed) else working("", blow.attack.more_damage)
            effects[0] += f" ({terms.strip()})" if terms else ""
        if damage and blow.attack.lethal:
            self.books.lethal.add(target.id)
        if had_hp and not target.hp:
            self.felled.add(target.id)
        self.setbacks[target.id] += target.hindrance - hindrance
        return damage, effects

    def _cast(self, blow: Blow) -> tuple[int, list[str]]:
        deed, target, ruling = blow.deed, blow.target, blow.ruling
        assert deed.spell is not None
        casting, wanted = RoundCasting.of(self.books, deed), deed.spell.effects
        self.books.struck.setdefault(deed.entry, target)
        casting.more_damage = total_of(blow.attack.more_damage)
        casting.more_damage += target.rules.critical_extra if deed.natural == CRITICAL else 0
        effects = [wound(target, ruling.damage)] if ruling.damage else []
        if ruling.damage is not None:  # It stands in for the spell's own.
            wanted = [each for each in wanted if not (each.field == "hp" and each.is_a_loss)]
        effects += casting.on(deed, wanted, target)
        effects += [self._afflict(blow, ruling.afflict)] if ruling.afflict in tuple(Harm) else []
        return casting.damage + (ruling.damage or 0), effects

    def _strike(self, blow: Blow) -> tuple[int, list[str]]:
        attack, target, ruling, rules = blow.attack, blow.target, blow.ruling, blow.target.rules
        damage, harms = rules.hit_damage if attack.wounds else 0, [ruling.afflict or attack.afflict]
        if blow.deed.natural == CRITICAL:
            critical = rules.critical_extra + (rules.hit_damage if attack.wounds else 0)
            damage = rules.hit_damage if attack.on_critical else critical
            harms.append(attack.on_critical)
        if damage or attack.wounds:
            damage = max(damage + total_of(attack.more_damage), 0)
        damage = damage if ruling.damage is None else ruling.damage
        effects = [self._afflict(blow, harm) for harm in harms if harm in tuple(Harm)]
        if attack.course and not ruling.afflict:
            effects.append(self._afflict_from_library(blow, attack.course))
        if attack.disarm:
            effects.append(self._disarm(blow))
        if attack.grapple:
            effects.append(self._grapple(blow))
        if damage:
            effects.insert(0, wound(target, damage))
        return damage, effects

    def _afflict(self, blow: Blow, harm: str | None) -> str:
        source = blow.target.blame(blow.attacker)
        new = Affliction.named(str(harm), dc=blow.total, source=source, just_caught=True)
        new.rounds = OWN_ROUNDS.get(new.name, AFFLICT_ROUNDS)
        decoy = self.books.sheets.get(blow.attack.decoy or "")
        if new.name is Ailment.TAUNTED and decoy and not decoy.hidden:
            new.decoy = decoy.id
        blow.target.afflictions.append(new)
        return new.label

    def _afflict_from_library(self, blow: Blow, course: Course) -> str:
        new = Affliction(name=str(blow.attack.afflict), course=course, dc=blow.total)
        new.source, new.rounds = blow.target.blame(blow.attacker), course.rounds or AFFLICT_ROUNDS
        return inflict(self.books, blow.target, new)

    def _disarm(self, blow: Blow) -> str:
        target = blow.target
        item = _item_to_lose(target, blow.attack.item)
        if item is None or target.id in self.disarmed or _beyond_grasp(blow):
            return _("nothing to take")
        self.disarmed.add(target.id)
        theirs = self.attacks.get(target.id)
        if theirs and theirs.attack and theirs.attack.weapon == item.name:
            self.setbacks[target.id] -= theirs.attack.weapon_bonus
        item.equipped = False
        lost = take_out(target.items, item)
        if blow.attack.keep:
            put_in(blow.attacker.items, lost)
            return _("{item} changes hands", item=lost.name)
        self.flying.append((blow, lost))
        return _("{item} is knocked away", item=lost.name)

    def _grapple(self, blow: Blow) -> str:
        target = blow.target
        if _beyond_grasp(blow):
            return _("nothing to hold")
        rival = self.seized.get(target.id)
        if rival and rival.total >= blow.total:
            return _("another's hold is stronger")
        self.seized[target.id] = blow
        source = target.blame(blow.attacker)
        hold = Affliction(name=Ailment.GRAPPLED, dc=blow.total, source=source, just_caught=True)
        target.afflictions.append(hold)
        return hold.label

    def _scatter(self) -> None:
        books = self.books
        for blow, item in sorted(self.flying, key=lambda flown: precedence(flown[0].attacker)):
            here = self.stances.ends[blow.target.id]
            areas = books.battle.neighbours(here) or [here]
            with books.rolling(in_secret=blow.target.hidden):
                area = books.pick(areas, _("Where {item} flies", item=item.name))
            if area:
                books.battle.ground.append(Dropped(area=area, item=item, owner=blow.target.id))
                said = _("{name}'s {item} lands in {area}.")
                books.note(blow.target, "dropped", said, item=item.name, area=area)


def _beyond_grasp(blow: Blow) -> bool:
    """To hold someone hidden, or their gear, would show them."""
    return blow.target.hidden and not blow.attacker.hidden


def _item_to_lose(sheet: Fighter, wanted: str | None) -> Item | None:
    """The one asked for, by name or kind; else the best weapon, a shield, or whatever is left."""
    held = [item for item in sheet.items if item.in_hand]
    order = list(Kind)
    held.sort(key=lambda item: (item.kind != wanted, order.index(item.kind), -item.hit))
    return named(held, wanted or "") or next(iter(held), None)
