"""Whom a round is waiting for, and what each of them might do."""

from collections.abc import Iterator

from rules.d20.battle.declare.menu import Menu
from rules.d20.battle.state.battle import BattleState
from rules.d20.battle.state.deeds import Do
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.state.stances import Stances
from rules.d20.battle.state.turn import Turn
from rules.fields import Json
from rules.records import Answer, Prompt
from rules.text import _, listed

MOST_LINES = 3  # of the last round
MOST_NAMED = 3  # of the GM's combatants, or of a player's spells


def battle_prompts(roster: Roster) -> Iterator[Prompt]:
    turns = [Turn(roster, sheet) for sheet in roster.sheets.values()]
    players = [turn for turn in turns if turn.sheet.id in roster.played]
    awaited = [turn for turn in players if turn.yet_to_act]
    gms = [turn for turn in turns if turn.sheet.id not in roster.played and turn.yet_to_act]
    # A menu is costly, and a player is only ever shown her own.
    if shown := [turn for turn in awaited if turn.sheet.may_edit(roster.play.actor)]:
        stances = Stances.as_seen(roster)
        yield from (_for_player(Menu(turn, stances)) for turn in shown)
    for sheet in (turn.sheet for turn in players):
        if sheet.how_to_wake and sheet.owner == roster.play.actor.id:
            text = " ".join([sheet.how_to_wake, _("Rests must wait until the battle is over.")])
            yield Prompt(
                kind="down", text=text, waits_on=sheet.owner, character=sheet.id, optional=True
            )
    if gms:
        yield _for_gm(gms)
    if not awaited:
        yield _to_end_round(roster, everyone=not gms)


def _answer(turn: Turn, label: str, *, complete: bool = False, **params: object) -> Answer:
    which = {"battle": turn.battle.id, "round": turn.battle.round, "character": turn.sheet.id}
    return Answer(label=label, action="d20/declare", params=which | params, complete=complete)


def _for_player(menu: Menu) -> Prompt:
    turn, sheet = menu.turn, menu.sheet
    if turn.slots:
        said = _("Round {round}: {name}, in {area}, still has a major action.")
    else:
        said = _("Round {round}: {name}, in {area}, has yet to act.")
    text = [said.format(round=turn.battle.round, name=sheet.name, area=menu.here)]
    if sheet.owner == turn.roster.play.actor.id and not turn.slots:
        text += _catch_up(turn)

    answers = []
    if area := menu.advance:
        answers.append(_answer(turn, _("Move to {area}", area=area), do=Do.MOVE.value, area=area))
    if not menu.obstacle(Do.ATTACK):
        aimed: Json = {"targets": targets} if (targets := menu.obvious_targets) else {}
        aimed |= {"sneak": True} if menu.may_sneak else {}
        label = _("Sneak attack") if menu.may_sneak else Do.ATTACK.label
        answers.append(_answer(turn, label, do=Do.ATTACK.value, complete=False, **aimed))
    for spell, aim in menu.spells[:MOST_NAMED]:
        answers.append(_answer(turn, spell.name, do=Do.ABILITY.value, complete=False, **aim))
    answers.append(_answer(turn, _("Something else")))
    if turn.slots:
        answers.append(_answer(turn, Do.PASS.label, do=Do.PASS.value, complete=True))
    return Prompt(
        kind="declare",
        text=" ".join(text),
        waits_on=sheet.owner,
        character=sheet.id,
        answers=answers,
        turn=_this_round(turn.battle),
    )


def _catch_up(turn: Turn) -> list[str]:
    """What the last round did to it, for a player who is coming back."""
    sheet, lines = turn.sheet, turn.battle.last_round
    if lines is None or sheet.hidden:  # The lines say nothing of someone hidden.
        return []
    felt = [line.text for line in lines if line.befell(sheet.id)]
    if not felt:
        return [_("The last round did no harm.")]
    if len(felt) > MOST_LINES:
        felt[MOST_LINES:] = [_("And more besides.")]
    now = [_("{hp} of {most} Hp", hp=sheet.hp, most=sheet.effective_max_hp)]
    now += [each.label for each in sheet.afflictions]
    return [_("Last round:"), *felt, _("Now: {state}.", state=listed(now))]


def _for_gm(turns: list[Turn]) -> Prompt:
    named, rest = turns[:MOST_NAMED], len(turns) - MOST_NAMED
    names = [turn.sheet.name for turn in named]
    names += [_("{count} more", count=rest)] if rest > 0 else []
    said = _("Round {round}: you have yet to act for {names}.")
    return Prompt(
        kind="declare",
        text=said.format(round=turns[0].battle.round, names=listed(names)),
        answers=[_answer(turn, _("Act for {name}", name=turn.sheet.name)) for turn in named],
        turn=_this_round(turns[0].battle),
    )


def _to_end_round(roster: Roster, *, everyone: bool) -> Prompt:
    battle = roster.battle
    if everyone:
        said = _("Round {round}: everyone has acted.")
    else:
        said = _("Round {round}: every player has acted.")
    ending = Answer(
        label=_("Look over the round"),
        action="d20/end-round",
        params={"battle": battle.id, "round": battle.round},
        complete=False,
    )
    text = said.format(round=battle.round)
    return Prompt(kind="round", text=text, answers=[ending], turn=_this_round(battle))


def _this_round(battle: BattleState) -> str:
    return f"{battle.id}:{battle.round}"
