"""The exact chance of each of a move's outcomes."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from rules.custom.moves.attempt import Attempt
from rules.dice.formulas import value_of
from rules.dice.readings import Joint, Probe, Work, joint_odds
from rules.dice.syntax import Reading, Reference
from rules.errors import Invalid
from rules.text import _

STEPS_FOR_A_NODE = 2  # of a condition, each time that it is tested

Read = dict[Reading, int]


def chances_of(attempt: Attempt, work: Work | None = None) -> dict[str, Fraction]:
    """By label. Raises `Invalid`, with the reason, if that would be too much work."""
    return _Tree(attempt, work or Work()).chances()


class _Tree:
    """Each roll branches only on what is read from it, so a large pool has few branches."""

    def __init__(self, attempt: Attempt, work: Work) -> None:
        self.attempt, self.work, self.names = attempt, work, list(attempt.move.rolls)
        nodes = [node for each in attempt.move.deciding for node in each.nodes]
        readings = [each for each in nodes if isinstance(each, Reading)]
        self.probes = {each: self.probe(each) for each in readings}
        inside = {id(each.roll) for each in readings}
        self.totalled = {n.name for n in nodes if isinstance(n, Reference) and id(n) not in inside}
        self.steps_for_a_leaf = STEPS_FOR_A_NODE * len(nodes)
        self.known: dict[object, Joint] = {}

    def probe(self, reading: Reading) -> Probe:
        def number(name: str) -> int:
            if name in self.names:
                raise Invalid(_("It counts faces that another roll decides."))
            return self.attempt.names[name].amount

        return Probe(reading.how, tuple(value_of(each, number) for each in reading.bounds))

    def chances(self) -> dict[str, Fraction]:
        ways: Counter[tuple[str, int]] = Counter()
        for totals, read, some, of in self.leaves({}, {}, 1, 1):
            self.work.add(self.steps_for_a_leaf)
            ways[self.attempt.outcome(totals, read.__getitem__).label, of] += some
        found = {each.label: Fraction(0) for each in self.attempt.move.outcomes}
        for (label, of), some in ways.items():
            found[label] += Fraction(some, of)
        return found

    def leaves(
        self, totals: dict[str, int], read: Read, some: int, of: int
    ) -> Iterator[tuple[dict[str, int], Read, int, int]]:
        if len(totals) == len(self.names):
            yield totals, read, some, of
            return
        name = self.names[len(totals)]
        own = {each: probe for each, probe in self.probes.items() if each.roll.name == name}
        probes = list(dict.fromkeys(own.values()))
        joint = self.joint(name, totals, probes)
        every = of * sum(joint.values())
        for (total, values), ways in joint.items():
            more = {each: values[probes.index(probe)] or 0 for each, probe in own.items()}
            yield from self.leaves(totals | {name: total}, read | more, some * ways, every)

    def joint(self, name: str, totals: dict[str, int], probes: list[Probe]) -> Joint:
        needed = self.attempt.rolls[len(totals)].names
        key = name, *(total for earlier, total in totals.items() if earlier in needed)
        if key not in self.known:
            roll = self.attempt.roll(name, totals)
            self.known[key] = joint_odds(roll, probes, self.work, total=name in self.totalled)
        return self.known[key]
