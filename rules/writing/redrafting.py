"""An edit's new words. No die is rolled, and none reaches a reader that it was kept from."""

from rules.log import LogEntry
from rules.passages import Passage, Secret, ShownPicture
from rules.play import Play
from rules.writing import syntax
from rules.writing.citing import MOST_PAIRS, Names
from rules.writing.drafting import Written
from rules.writing.secret_lines import Stretch
from rules.writing.totals import OldRolls


def rewrite(play: Play, entry: LogEntry, stretches: list[Stretch]) -> Written:
    written, before = Written(), entry.open_passage
    in_the_open, unmatched = OldRolls(before), list(entry.secrets)
    for source, readers in stretches:
        if readers is None:
            written.add_open(source, _with_old_rolls(source, in_the_open))
            continue
        was = _take_earlier_self(unmatched, source, readers)
        dice = was or Passage(text="", source="")
        # A copy of the open dice, since what it took would be missed from the open words.
        text = _with_old_rolls(source, OldRolls(dice, before))
        passage = Passage(text=text, source=source, rolls=dice.rolls, checks=dice.checks)
        written.add_secret(passage, readers)
        written.secrets[-1].edited = was is None or was.edited or was.source != source
    written.secrets += only_dice(unmatched, written.public)
    written.cite(Names(play, _settled_pictures(play, entry)))
    return written


def only_dice(secrets: list[Secret], public: Passage) -> list[Secret]:
    """What stays of secrets whose words are gone."""
    gone = Written(public)
    for each in secrets:
        if each.rolls:
            dice = Passage(text="", source="", rolls=each.rolls, checks=each.checks)
            gone.add_secret(dice, each.readers)
    return gone.secrets


def _take_earlier_self(
    secrets: list[Secret], source: str, readers: dict[str, str]
) -> Secret | None:
    """The one with the same words, or else the first with the same readers."""
    same_readers = [each for each in secrets if each.readers.keys() == readers.keys()]
    same_words = [each for each in (*same_readers, *secrets) if each.source == source]
    found = next(iter(same_words or same_readers), None)
    if found:
        secrets.remove(found)
    return found


def _with_old_rolls(source: str, old: OldRolls) -> str:
    return syntax.replace_pairs(source, lambda each: old.take(each) or f"[[{each}]]", MOST_PAIRS)


def _settled_pictures(play: Play, entry: LogEntry) -> dict[str, ShownPicture | None]:
    """The GM sees every picture, and by mending a typo must not show one that the author named."""
    passages = (entry.open_passage, *entry.secrets)
    named = (found[2] for each in passages for found in syntax.PICTURE.finditer(each.source))
    unseen = dict.fromkeys(named if play.actor.id != entry.by else ())
    return unseen | {picture.id: picture for each in passages for picture in each.cited.pictures}
