"""What the lines above a table say: its name, its dice, and what each column holds."""

import re

from rules.fields import Choice
from rules.imports.text_files import Cells
from rules.tables.numbers import EMPHASIS
from rules.text import _

LONGEST_NAME = 100
DIE = r"\d{0,2}d(?:\d{1,4}|%|(?<=\dd)f)"
DICE = re.compile(rf"(?<![^\W_]){DIE}(?: ?[-+] ?{DIE}|[-+]\d{{1,3}})*(?![^\W_])", re.IGNORECASE)
TWO_D6_AS_DIGITS = re.compile(r"1?d6 ?; ?1?d6", re.IGNORECASE)
OUTRIGHT = re.compile(r"(?i)dice: ?(.*\d.*)")  # as our exports and Obsidian's dice have it
ROLL_WORDS = re.compile(r"(?i)(?:roll|dice:?)? ?(?:an? )?\(? ?\)?")


class Holds(Choice):
    ROLL = "roll", _("The roll")
    LOW = "low", _("Its lowest number")
    HIGH = "high", _("Its highest number")
    WEIGHT = "weight", _("A weight")
    TEXT = "text", _("The result")
    NOTHING = "skip", _("Leave it out")


COLUMN_NAMES = {
    name: holds
    for holds, names in {
        Holds.ROLL: "roll range dice die",
        Holds.LOW: "low lo min minimum from start",
        Holds.HIGH: "high hi max maximum to end",
        Holds.WEIGHT: "weight weights chance frequency probability",
        Holds.TEXT: "text result results entry name description",
    }.items()
    for name in names.split()
}


def words(cell: str) -> str:
    return " ".join(cell.strip(f"#{EMPHASIS}").split())


def dice_in(text: str) -> str:
    text = TWO_D6_AS_DIGITS.sub("d66", text)
    if outright := OUTRIGHT.fullmatch(words(text)):
        return outright[1]
    found = DICE.search(text)
    return found[0].lower().replace(" ", "") if found else ""


def named(heading: str) -> Holds | None:
    """What a column with this heading holds, if the heading says."""
    rest = DICE.sub("", TWO_D6_AS_DIGITS.sub("d66", words(heading)))
    if OUTRIGHT.match(words(heading)) or (rest != words(heading) and ROLL_WORDS.fullmatch(rest)):
        return Holds.ROLL
    return COLUMN_NAMES.get(rest.casefold())


def names_columns(row: Cells) -> bool:
    """Whether it is surely a header, and one of a table with numbers."""
    known = [named(cell) for cell in row.cells if cell.strip()]
    is_whole = len(known) > 1 and not any(words(cell)[:1].isdecimal() for cell in row.cells[:1])
    return is_whole and (known[0] is Holds.ROLL or len(set(known) - {None}) > 1)


def is_prose(line: str) -> bool:
    """ "Each deals 1d6 damage." names neither the table nor its dice."""
    is_sentence = line.endswith((".", "!")) and not line.endswith("..")
    return (is_sentence or len(line) > LONGEST_NAME) and not re.match(r"(?i)\W*(roll|\d*d\d)", line)


def name_in(titles: list[str]) -> str:
    """The nearest heading, or failing that the first line with words in it."""
    headings = [each for each in reversed(titles) if each.startswith("#")]
    for title in (*headings, *(each for each in titles if not is_prose(each))):
        title = re.sub(r"(?i)[(\[]\s*(?:roll\s*)?[)\]]", "", DICE.sub("", title))
        name = words(title.strip("#*_:;,-–— \t"))
        if not ROLL_WORDS.fullmatch(name):
            return name[:LONGEST_NAME]
    return ""
