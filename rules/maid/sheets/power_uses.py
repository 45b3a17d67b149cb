"""Finding a power to use, and paying for it."""

from contextlib import nullcontext

from rules.dice import Dice, Expression, Named, bound, parse_formula
from rules.errors import Invalid, Refusal
from rules.maid.sheets.kinds import Inhabitant, Servant
from rules.maid.sheets.powers import Power, PowerUse, names_in, period_of
from rules.play import Play
from rules.text import _, listed
from rules.writing.syntax import folded

MOST_USES_KEPT = 100
NO_FAVOR = {"favor": Named(_("Favor"), 0)}


def fetch_power(play: Play, sheet: Inhabitant, name: str) -> Power:
    """One that this character can use now."""
    wanted, names = set(map(folded, names_in(name))), {"name": sheet.name, "power": name}
    power = next((p for p in sheet.known_powers(play).values() if folded(p.name) in wanted), None)
    if power is None and any(wanted & set(map(folded, names_in(line))) for line in sheet.powers):
        raise Refusal(_("The library has no mechanic for “{power}”, so the GM judges it.", **names))
    if power is None:
        raise Refusal(_("{name} has no power named “{power}”.", **names))
    return power


def check_may_use(play: Play, sheet: Inhabitant, powers: list[Power], boost_dice: int = 0) -> None:
    """A price in dice needs 1 Favor for each die."""
    needed, in_favor = boost_dice, bool(boost_dice)
    for power in powers:
        if power.per and not sheet.uses_left(play, power, play.place):
            message = _("“{power}” has no uses left in this {period}.")
            raise Refusal(message.format(power=power.name, period=power.per.label.lower()))
        for name, formula in costs_of(sheet, power).items():
            try:
                tried = play.dice.stand_ins().roll(formula)
            except Invalid as fault:
                raise Refusal(f"{power.name}: {fault.detail}") from None
            if name == "favor":
                needed, in_favor = needed + (len(tried.dice) or max(tried.total, 0)), True
    if in_favor and not isinstance(sheet, Servant):
        why = (
            _("{name} has no Favor to boost with.")
            if boost_dice
            else _("{name} has no Favor to pay with.")
        )
        raise Refusal(why.format(name=sheet.name))
    if in_favor and isinstance(sheet, Servant):
        sheet.check_can_spend(needed)


def costs_of(sheet: Inhabitant, power: Power) -> dict[str, Expression]:
    formulas = {name: parse_formula(formula) for name, formula in power.cost.parts.items()}
    numbers = (
        NO_FAVOR | sheet.named_numbers() if any(f.references for f in formulas.values()) else {}
    )
    return {name: bound(formula, numbers) for name, formula in formulas.items()}


def pay_for(play: Play, sheet: Inhabitant, power: Power, dice: Dice) -> None:
    veiled = sheet.veiled_in(play)
    with dice.off_the_log() if veiled else nullcontext():
        costs = costs_of(sheet, power).items()
        paid = {name: max(dice.amount(formula, power.name), 0) for name, formula in costs}
    if any(paid.values()) and not veiled:
        labels = {"stress": _("Stress"), "favor": _("Favor")}
        price = listed(f"{amount} {labels[name]}" for name, amount in paid.items() if amount)
        sheet.remark(play, _("“{power}” costs {name} {price}."), power=power.name, price=price)
    sheet.take_stress(play, paid.get("stress", 0))
    if isinstance(sheet, Servant):
        sheet.change_favor(play, -paid.get("favor", 0))
    if power.uses:
        _count_use(
            sheet, PowerUse(power=power.lookup_key, period=period_of(play, power, play.place))
        )


def _count_use(sheet: Inhabitant, use: PowerUse) -> None:
    same = [
        each for each in sheet.power_uses if (each.power, each.period) == (use.power, use.period)
    ]
    use.count = 1 + sum(each.count for each in same)
    sheet.power_uses = [*(each for each in sheet.power_uses if each not in same), use][
        -MOST_USES_KEPT:
    ]
