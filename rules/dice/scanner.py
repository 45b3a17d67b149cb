"""Steps through a formula's text, and points at the place of a fault."""

import re
from typing import NoReturn

from rules.errors import Invalid
from rules.text import _

# One character for one, so that positions hold. NFKC would also read ² as 2.
FOLDED = {
    **{wide: ord(chr(wide - 0xFEE0).lower()) for wide in range(0xFF01, 0xFF5F)},
    **{upper: upper + 32 for upper in range(ord("A"), ord("Z") + 1)},
    ord("−"): ord("-"),
    ord("×"): ord("*"),
    ord("÷"): ord("/"),
}


def fault_at(typed: str, at: int, message: str) -> Invalid:
    place = _("At character {n}: {marked}", n=at + 1, marked=f"{typed[:at]}▸{typed[at:]}")
    return Invalid(f"{message} {place}")


class Scanner:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.translate(FOLDED)
        self.at = 0

    @property
    def rest(self) -> str:
        return self.text[self.at :].lstrip()

    def sees(self, pattern: str) -> bool:
        return re.match(pattern, self.rest) is not None

    def take(self, pattern: str, *, spaces: bool = True) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.next_symbol() if spaces else self.at)
        if found:
            self.at = found.end()
        return found

    def next_symbol(self) -> int:
        return len(self.text) - len(self.rest)

    def expected(self, what: str) -> NoReturn:
        self.at = self.next_symbol()
        found = self.typed[self.at : self.at + 1]
        if found:
            self.fail(_("Expected {what}, but found “{found}”.", what=what, found=found))
        self.fail(_("Expected {what}, but the roll ends.", what=what))

    def fail(self, message: str) -> NoReturn:
        raise fault_at(self.typed, self.at, message)
