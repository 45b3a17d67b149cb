from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Invalid, TooLarge
from rules.imports.text_files import decode
from rules.tables.reading import read_table, write_rows
from rules.tables.rows import TableRow

CLEAN = [(1, 2, "A goose, furious"), (3, 3, "Crème brûlée"), (4, 6, "3 blind mice")]


def rows(text, expression="", **options):
    return [(r.low, r.high, r.text) for r in read_table(text, expression, **options).rows]


@pytest.mark.parametrize(
    "text",
    [
        'low,high,text\n1,2,"A goose, furious"\n3,3,Crème brûlée\n4,6,3 blind mice\n',
        "1,2,A goose, furious\n3,3,Crème brûlée\n4,6,3 blind mice",
        "1-2,A goose, furious\r\n3,Crème brûlée\r\n4-6,3 blind mice\r\n",
        "sep=;\nRoll;Result;;\n1–2;A goose, furious;;\n;;;\n3;Crème brûlée;;\n4–6;3 blind mice;;",
        "Pantry\n\nd6\tFind\n1 to 2\tA goose, furious\n3\tCrème brûlée\n4 TO 6\t3 blind mice",
        "\t1\t2\tA goose, furious\n\t3\t\tCrème brûlée\n\t4\t6\t3 blind mice",
        'Text,Max,Min\n"A goose, furious",2,1\nCrème brûlée,3,3\n3 blind mice,6,4',
        ',low,high,text\n0,1.0,2.0,"A goose, furious"\n1,3.0,3.0,Crème brûlée\n2,4,6,3 blind mice',
        "1-2. A goose, furious\n3. Crème brûlée\n4-6. 3 blind mice",
        "Pantry (d6)\n\n1-2) A goose, furious\n\n3) Crème brûlée\n\n4-6) 3 blind mice\n",
        "01 - 02 A goose, furious\r03 Crème brûlée\r04 - 06 3 blind mice",
        "4-6: 3 blind mice\n1-2: A goose,\nfurious\n3: Crème brûlée",
        "- 1-2 – A goose, furious\n- 3 – Crème brûlée\n- 4-6 – 3 blind mice",
        "| d6 | Find |\n|:--|---|\n| 1-2 | A goose, furious |\n| 3 | Crème brûlée |\n"
        "| 4-6 | 3 blind mice |",
        "1-2\tA goose, furious\t4-6\t3 blind mice\n3\tCrème brûlée",
        "1-2. A goose, furious\n3. Cre\u0300me bru\u0302le\u0301e\n4-6. 3 blind mice",
        "```csv\n1-2;A goose, furious\0\n3;Crème brûlée\n4-6;3 blind mice\n```",
        "１-２\u00a0A goose, furious\n３ Crème brûlée\n４-６ 3 blind mice",
    ],
)
def test_each_layout_reads_like_the_clean_file(text):
    assert rows(text) == CLEAN
    assert read_table(text).expression in ("1d6", "d6")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_each_encoding_reads_the_same(encoding):
    text = "1–2\tA goose, furious\r\n3\tCrème brûlée\r\n4–6\t3 blind mice\r\n"
    assert rows(decode(text.encode(encoding))) == CLEAN


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"PK\x03\x04...", "Save it as CSV"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01", "not text")],
)
def test_a_file_that_is_not_text_is_named(content, cause):
    with pytest.raises(Invalid, match=cause):
        decode(content)


def test_a_stray_zero_byte_is_not_taken_for_utf_16():
    assert decode(b"A goose\0\nSome jam\n") == "A goose\nSome jam\n"


def test_a_huge_file_is_too_large():
    with pytest.raises(TooLarge):
        decode(b"a" * 500_001)


@pytest.mark.parametrize(
    "text",
    [
        "A goose, furious\n3 blind mice\nJam",
        "Pantry\n\nA goose, furious\n3 blind mice\nJam\n",
        "Pantry:\n- A goose, furious\n- 3 blind mice\n- Jam",
        'Text\n"A goose, furious"\n3 blind mice\nJam',
        'Made on Monday\nBy the cook\nText,\n"A goose, furious",\n3 blind mice,\nJam,',
        '"A goose, furious";\n3 blind mice;\nJam;',
        "A goose, furious\n\n3 blind mice\n\nJam",
    ],
)
def test_a_bare_list_is_an_even_table(text):
    assert rows(text) == [(1, 1, "A goose, furious"), (2, 2, "3 blind mice"), (3, 3, "Jam")]


def test_a_list_of_things_that_all_open_with_numbers_can_be_read_as_one():
    assert rows("3 hens\n2 doves", as_list=True) == [(1, 1, "3 hens"), (2, 2, "2 doves")]


def test_a_bare_list_shares_the_dice_that_are_given():
    assert rows("a\nb\nc", "d66") == [(11, 26, "a"), (31, 46, "b"), (51, 66, "c")]


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("11-36 a\n41-66 b", "d66"),
        ("111-366 a\n411-666 b", "d666"),
        ("2-7 a\n8-12 b", "2d6"),
        ("3-10 a\n11-18 b", "3d6"),
        ("01-50 a\n51-00 b", "1d100"),
        ("0-4 a\n5-9 b", "1d10-1"),
        ("1-33 a\n34-66 b", "(1d6-1)*11+1d11"),
        ("Roll (1d4+1),Result\n2-3,a\n4-5,b", "1d4+1"),
    ],
)
def test_the_dice_come_from_the_header_or_the_numbers(text, expression):
    assert read_table(text).expression == expression


def test_the_title_names_the_table_and_the_notes_say_what_was_guessed():
    reading = read_table("# Pantry finds (d4)\n1-2. A goose\nin a hat\n3-4. Jam")
    assert (reading.name, reading.expression) == ("Pantry finds", "d4")
    assert reading.notes == [
        "Line 1 is read as a heading, not a row: “# Pantry finds (d4)”",
        "Line 3 has no number, so it is joined to the row above.",
    ]


def test_speech_and_further_columns_are_kept():
    text = '1,"Tea?" she says,Polite\n2,"Two\nlines, ""quoted""",Rude'
    assert rows(text) == [(1, 1, '"Tea?" she says — Polite'), (2, 2, 'Two\nlines, "quoted" — Rude')]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("a\n" + "1," * 3000, "Line 2: this is far too long"),
        ("low,high,text\n1E+00,1,a\n2E+00,2,b", "Line 2: “1E.00” is not a number"),
        ("low,high,text\n", "no rows"),
        ("low,high,text\nN/A,1,a\n2,2,b", "Line 2: “N/A” is not a number"),
        ("roll,result\n11-36,\n41-66,", "Line 2: row 11–36 has no text"),
        ("1 a\n2 b\n5-6 c", r"gap after 2 \(line 2\): no row for 3–4 on 1d6"),
        ("1-3 a\n3-6 b", r"1–3 \(line 1\) and 3–6 \(line 2\) overlap on 3"),
        ("d66,Result\n11-16,a\n22-66,b", "no row for 21 on d66"),
        ("d4,Result\n1-4,a\n5,b", r"d4 can never roll 5 \(line 3\)"),
        ("1,a\n4-2,b", "Line 2: 4–2 runs backwards"),
        ("1,a\n2,\n3,c", "Line 2: row 2 has no text"),
        ("Roll,Result\n02-Jan,a\n3,b\n4,c", "Line 2: “02-Jan” looks like a range that a spread"),
        ("1,a\ntwo,b\n3,c", "Line 2: “two” is not a number"),
        ("1 a\n2 b\n3/4 c", "Line 3: “3/4 c” is not a number"),
        ("1 a\n2 [[1d6+]]", r"Line 2: \[\[1d6\+\]\]: Expected a number"),
        ("x\n" * 1001, "Line 1001: a table has 1,000 rows at most"),
    ],
)
def test_a_fault_names_its_line_and_cause(text, message):
    with pytest.raises(Invalid, match=message):
        read_table(text)


WORDS = st.sampled_from(
    ["a", "3", "1.", "2-4", ",", ";", "|", "\t", '"', " ", "\n", "d6", "#", "-"]
)


@given(st.lists(WORDS, max_size=30).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(Invalid):
        assert read_table(text).rows


@given(st.lists(st.lists(WORDS, min_size=1, max_size=8).map("".join), min_size=1, max_size=5))
def test_the_editor_reads_back_what_it_wrote(texts):
    lines = ([line.strip() for line in f"x{text}".strip().split("\n")] for text in texts)
    written = [TableRow(low=n, high=n, text="\n".join(each)) for n, each in enumerate(lines, 1)]
    assert read_table(write_rows(written)).rows == written
