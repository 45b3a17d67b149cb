"""Posts that are dear to parse, roll or draw, and prose to hold them against."""

LONGEST = 20_000
PARAGRAPH = (
    "The bell rang twice before anyone moved. Odile set down the tray, looked at the *very* long "
    "corridor, and said: “It's the east wing again.” Nobody answered her, so she took the lamp "
    "and went, counting the half-open doors as she passed them!\n\n"
)


def filled(piece, length=LONGEST):
    return (piece * length)[:length]


def prose(length):
    return filled(PARAGRAPH, length)


def table(columns, rows, cell="x"):
    row = f"|{cell}" * columns + "|\n"
    return row + "|-" * columns + "|\n" + row * rows


PAST_THE_LIMITS = {
    "padded tables": ("|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "x\n" * 250 + "\n") * 13,
    "a small padded table": table(40, 0) + "x\n" * 40,
    "a wide table": table(4000, 0),
    "deep emphasis": "*" * 700 + "HELP" + "*" * 700,
    "deep quotes": ">" * 500 + " HELP",
    "a deep list": "- " * 30 + "HELP",
    "list items": filled("- a\n"),
    "lines": filled("a\n"),
    "blank lines": "a" + "\n" * (LONGEST - 2) + "b",
    "stars": filled("*a"),
    "brackets": filled("[[a"),
    "marks": filled("!"),
    "unclosed links": "[a](" * 30 + "x" * 19_000,
    "links": filled("[a](b)"),
}
COSTLY = PAST_THE_LIMITS | {
    "the largest table": table(10, 69, " x "),
    "the longest list": "- an item\n" * 350,
    "the most emphasis": "*a* " * 600,
    "addresses": filled("http://a.bc "),
    "the most addresses": "www.example.org " * 200,
    "long addresses": filled(f"http://{'a.' * 900} "),
    "at signs": filled("a@bcde"),
    "spoilers": "||a|| " * 400,
    "backticks": "[[1d6]]" + filled("`a` ``", 19_000),
    "secrets": "Hm.\n" + ":::secret\n[[1d6]] @gm\n:::\n" * 20,
    "names": "[[Attic]] @gm " * 200,
    "entities": filled("&lt;"),
    "the longest link": f"[a](http://example.org/{'あ' * 19_000})",
    "the most dice drawn": "[[2d1000]] " * 50,
    "the most dice": "[[200d1000]] " * 50,
    "the longest sums": "".join(f"[[{n}{'+1' * 98}]]" for n in range(50)),
}
