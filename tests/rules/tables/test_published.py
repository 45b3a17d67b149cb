"""Tables in the shapes that books, blogs, forums and other programs give them."""

import json

import pytest

from rules.errors import Invalid
from rules.imports.text_files import decode
from rules.tables.headings import Holds
from rules.tables.reading import grids_of, offers, read_table


def brief(reading):
    rows = "; ".join(f"{row.span} {row.text}" for row in reading.rows)
    return f"{reading.name}|{reading.expression}|{rows}"


def piped(*rows):
    first, *rest = (f"| {row} |" for row in rows)
    return "\n".join([first, "|" + ":-:|" * (first.count("|") - 1), *rest])


def foundry(*results, **more):
    rows = [{"range": [low, high], **words} for low, high, words in results]
    return json.dumps({"name": "Jams", "formula": "1d4", "results": rows}, **more)


MOODS = "1 Glum; 2 Arch; 3 Prim; 4 Wry"
READ = {
    "Each day, roll 1d4 + 1d6 for the road.\n2-5 a\n6-10 b": "|1d4+1d6|2–5 a; 6–10 b",
    "d2 Staff\n\n1. Al\n\nA cook.\n\n2. Bo\n\nA groom.": "Staff|d2|1 Al A cook.; 2 Bo A groom.",
    "4dF | Result\n-4 to -1 | a\n0 to +1 | b\n+2 to +4 | c": "|4df|−4 to −1 a; 0–1 b; 2–4 c",
    "Chance\tFind\n0.5\ta\n0.45\tb\n0.05\tc": "|1d100|1–50 a; 51–95 b; 96–100 c",
    "1. Glum\n1. Arch\n1. Prim\n1. Wry": f"|1d4|{MOODS}",
    "1\\. a\n\n&#x200B;\n\n2\\. b": "|1d2|1 a; 2 b",
    "d2\tFind\n1\ta\n2\tb\n* See page 94": "|d2|1 a; 2 b",
    "airs\n  Glum\n  Arch\n  Prim\n  Wry": f"airs|1d4|{MOODS}",
    "d2 Post\n1 A card,\nstained with\nsoup.\n2 A bill\nfor\n2d6 eels.": (
        "Post|d2|1 A card, stained with soup.; 2 A bill for 2d6 eels."
    ),
    piped(" | ", "**d4** | **Guest**", "**1** | Earl", "**2-4** | Nun"): "|d4|1 Earl; 2–4 Nun",
    piped(" | | ", "**d2** | **Day** | **Dusk**", "**1** | a | b", "**2** | c | d"): (
        "|d2|1 a — b; 2 c — d"
    ),
    piped(" | | | ", "1 | Glum | 3 | Prim", "2 | Arch | 4 | Wry"): f"|1d4|{MOODS}",
    piped("d4 | Air | d4 | Air", "1 | Glum | 3 | Prim", "2 | Arch | 4 | Wry"): f"|d4|{MOODS}",
    piped("d4 | Air | d4 | Air", "1 | Glum | 2 | Arch", "3 | Prim | 4 | Wry"): f"|d4|{MOODS}",
    piped("Air", "Glum", "Arch", "Prim", "Wry"): f"|1d4|{MOODS}",
    "d4 The cook is...\nGlum\nArch\nPrim\nWry": f"The cook is...|d4|{MOODS}",
    "Airs (1d4)\nGlum\nArch\nPrim\nWry": f"Airs|1d4|{MOODS}",
    "1d4 airs\nGlum\nArch\nPrim\nWry": f"airs|1d4|{MOODS}",
    "2d6 rats\nA hat\nA boot": "|1d3|1 2d6 rats; 2 A hat; 3 A boot",
    "d4 rats\nd6 bats\nd8 cats": "|1d3|1 d4 rats; 2 d6 bats; 3 d8 cats",
    foundry(
        (1, 3, {"text": "Plum"}), (4, 4, {"text": "Fig"}), indent=2
    ): "Jams|1d4|1–3 Plum; 4 Fig",
    foundry(
        (1, 3, {"name": "Plum", "description": "<p>[[/r 1d4]] jars &amp; a spoon</p>"}),
        (4, 4, {"name": "", "description": "@UUID[Item.x]{Fig}"}),
    ): "Jams|1d4|1–3 Plum: [[1d4]] jars & a spoon; 4 Fig",
    "2 or less: a\n3-11: b\n12 or more: c": "|2d6|2 a; 3–11 b; 12 c",
    "Roll 2d6\n6- a\n7-9 b\n10+ c": "|2d6|2–6 a; 7–9 b; 10–12 c",
    "d6\n<3 a\n3-4 b\n≥5 c": "|d6|1–2 a; 3–4 b; 5–6 c",
    "1- a\n2- b\n3- c": "|1d3|1 a; 2 b; 3 c",
    "Result,Weight\nSleet,3\nSun,1\nHail,2": "|1d6|1–3 Sleet; 4 Sun; 5–6 Hail",
    "10% a\n80% b\n10% c": "|1d100|1–10 a; 11–90 b; 91–100 c",
    "01-10% a\n11-90% b\n91-00% c": "|1d100|1–10 a; 11–90 b; 91–100 c",
    piped("dice: 1d6;1d6 | Door", "1-5;1-6 | a", "6;1-5 | b", "6;6 | c"): (
        "|d66|11–56 a; 61–65 b; 66 c"
    ),
    piped("2d6 | Air", "2-5 | a", "6-11 | b", "12+ | c"): "|2d6|2–5 a; 6–11 b; 12 c",
    piped("d4 | Air", "1, 3 | a", "2 or 4 | b"): "|d4|1 a; 2 b; 3 a; 4 b",
    "01–02\n\nA bell rings.\n\n03–04\n\nA door slams.": "|1d4|1–2 A bell rings.; 3–4 A door slams.",
    "---\ntags:\n  - dice\n---\n" + piped("dice: 1d4 | Pest", "1-3 | a", "4 | b") + "\n^pests": (
        "|1d4|1–3 a; 4 b"
    ),
    piped("d2 | Place", "1 | [[Dairy]]", "2 | [[Attic|up there]]"): (
        "|d2|1 [[Dairy]]; 2 [[Attic|up there]]"
    ),
    "1\ta\n2 b\n3\tc": "|1d3|1 a; 2 b; 3 c",
    "[b]Sky (1d6)[/b]\n[b]1[/b] - a\n[b]2-5[/b] - b\n[b]6[/b] - 100 frogs": (
        "Sky|1d6|1 a; 2–5 b; 6 100 frogs"
    ),
    "[list=1]\n[*]Glum\n[*]Arch\n[*]Prim\n[*]Wry\n[/list]": f"|1d4|{MOODS}",
    "> 1. a\n> 2-3. b\n> 4. c": "|1d4|1 a; 2–3 b; 4 c",
    "**1.** a\n**2-3:** b\n**4** c": "|1d4|1 a; 2–3 b; 4 c",
    "d10\n1-8 a\n9 b\n0 c": "|d10|1–8 a; 9 b; 10 c",
    "Beasts (d4 + d6)\n2-5 a\n6-10 b": "Beasts|d4+d6|2–5 a; 6–10 b",
    "# Traps (d4)\n\nEach deals 1d6 damage.\n\n1-2 a\n3-4 b\n\nFrom the attic.": (
        "Traps|d4|1–2 a; 3–4 b"
    ),
    "# Finds\n## Common\n1-3 a\n## Rare\n4 b": "Common|1d4|1–3 a; 4 b",
    "<meta charset=utf-8><style>td{}</style><table><tr><th>d4<th>Air<tr><td>1-3<td rowspan=2>"
    "<b>Glum</b> &amp;\n wry<tr><td>4</table>": "|d4|1–3 Glum & wry; 4 Glum & wry",
    "<h2>Airs</h2><ol><li><p>Glum</p><li>Arch<li>Prim<li>Wry</ol>": f"Airs|1d4|{MOODS}",
}
SORTED_D66 = "\n".join(f"{a}{b}:x" for a in range(1, 7) for b in range(a, 7))
REFUSED = {
    "d4 Airs: 1. Glum 2. Arch 3. Prim 4. Wry": "Line 1: the rows seem to have numbers",
    "6- a\n7-9 b\n10+ c": "Line 1: .* Say which dice",
    f"Errands\nD66a\n{SORTED_D66}": "d66 that is read with the low die first",
    "Roll,pence,pounds\n1,5d6,\n2,,3d6\n3,,": "Line 4: row 3 .* under “pence”, which is empty",
    "min,max,text\n,2,a\n3,6,b": "Line 2: the cell under “min” is empty",
    "d20 Hats\n" + "A hat\n" * 19: "d20 has 20 results, which 19 rows can't share",
    "d8 Hats\n1-3 a\n4-6 b": "no row for 7–8 on d8",
    "1st a\n2nd b\n3rd c": "Line 1: the rows seem to have numbers",
    "Sleet (1-3)\nSun (4)\nHail (5-6)": "Line 1: the rows seem to have numbers",
    "d8 Sky\nResult,Weight\na,3\nb,1": "add up to 4, but d8 has 8",
    '{\n"name": "Jams",\n"results": [}': "Line 3: this is not valid JSON",
    '["a", "b"]': "not a Foundry table",
    "<table>\n<tr><td>1<td>a\n<tr><td>x<td>b\n<tr><td>3<td>c</table>": "Line 3: “x” is not a num",
    "d2 Hats\n1 a\n2 b\nd2 Boots\n1 c\n2 d": "Line 5: another table begins",
}


@pytest.mark.parametrize("text", READ)
def test_it_is_read_rightly(text):
    assert brief(read_table(text)) == READ[text]


@pytest.mark.parametrize("text", REFUSED)
def test_what_is_unclear_is_said(text):
    with pytest.raises(Invalid, match=REFUSED[text]):
        read_table(text)


def test_open_ends_go_as_far_as_the_dice_that_are_given():
    assert brief(read_table("6- a\n7-9 b\n10+ c", "2d6")) == "|2d6|2–6 a; 7–9 b; 10–12 c"


def test_two_columns_of_a_page_that_came_as_one_are_noted():
    assert "Line 1 may hold row 3 too" in " ".join(read_table("1 Glum 3 Prim\n2 Arch 4 Wry").notes)


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("cp1251", ["Собака спит у печки", "Самовар остыл", "В саду идёт дождь"]),
        ("shift_jis", ["お皿を割ってしまう", "台所に犬がいる", "雨が降りはじめる"]),
        ("cp1250", ["Źrebię zjadło żółtą różę", "Řidič přišel příliš pozdě", "Świeca zgasła"]),
    ],
)
def test_a_spreadsheet_in_another_script_is_read_as_written(encoding, texts):
    content = "\r\n".join(f"{n};{text}" for n, text in enumerate(texts, 1)).encode(encoding)
    assert [row.text for row in read_table(decode(content)).rows] == texts


SEVERAL = [
    "## Hats (d2)\n- a\n- b\n\n## Boots (d2)\n1. c\n2. d",
    "## Hats (d2)\n1. a\n2. b\n\n## Boots (d2)\n- c\n- d",
    "d2 Hats\n1 a\n2 b\nd2 Boots\n1 c\n2 d",
    "## Hats\n\nSome words.\n\n" + piped("d2 | x", "1 | a", "2 | b") + "\n\nMore words.\n\n"
    "## Boots (d2)\n\n1. c\n2. d\n\nThe end.",
    "d2 Hats\n- a\n- b\n\nd2 Boots\n- c\n- d",
    "Hats,\nd2,Result\n1,a\n2,b\n,\nBoots,\nd2,Result\n1,c\n2,d",
    piped("d2 | Hats | d2 | Boots", "1 | a | 1 | c", "2 | b | 2 | d"),
    "[b]Hats (d2)[/b]\n[list=1][*]a[*]b[/list]\n[b]Boots (d2)[/b]\n[list=1][*]c[*]d[/list]",
    "<h3>Hats</h3><table><tr><td>d2<td>x<tr><td>1<td>a<tr><td>2<td>b</table>"
    "<table><caption>Boots</caption><tr><td>d2<td>x<tr><td>1<td>c<tr><td>2<td>d</table>",
]


@pytest.mark.parametrize("text", SEVERAL)
def test_a_file_with_several_tables_offers_them_all(text):
    found = [each.fault or brief(each.reading) for each in offers(grids_of(text))]
    assert found == ["Hats|d2|1 a; 2 b", "Boots|d2|1 c; 2 d"]


def test_the_gm_can_say_which_column_is_which():
    grids = grids_of("7,Mop,1\n9,Pail,3")
    assert offers(grids)[0].fault
    told = offers(grids, columns=[Holds.NOTHING, Holds.TEXT, Holds.WEIGHT])
    assert brief(told[0].reading) == "|1d4|1 Mop; 2–4 Pail"
    with pytest.raises(Invalid, match="has 3 columns"):
        offers(grids, columns=[Holds.TEXT])
