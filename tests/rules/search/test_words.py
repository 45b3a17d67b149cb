import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.search.excerpts import LONGEST, excerpt, marked
from rules.search.folding import fold, searchable
from rules.search.terms import TRIGRAM, all_in, terms_in


def drawn(runs):
    return "".join(f"<{run.words}>" if run.found else run.words for run in runs)


@pytest.mark.parametrize(
    ("query", "text", "marks"),
    [
        ("cafe", "At the Café Noir", "At the <Café> Noir"),
        ("CAFÉ", "At the cafe\u0301 now", "At the <cafe\u0301> now"),
        ("o'brien", "Ask O’Brien.", "Ask <O’Brien>."),
        ("O’Brien", "Ask Oʼbrien, O`Brien", "Ask <Oʼbrien>, <O`Brien>"),
        ("strasse", "Große Straße 3", "Große <Straße> 3"),
        ("lodz soren", "Søren of Łódź", "<Søren> of <Łódź>"),
        ("istanbul", "To İSTANBUL", "To <İSTANBUL>"),
        ("идет", "Она ИДЁТ", "Она <ИДЁТ>"),
        ("οδυσσευσ", "Ὀδυσσεύς", "<Ὀδυσσεύς>"),
        ("שלום", "אמר שָׁלוֹם לה", "אמר <שָׁלוֹם> לה"),
        ("محمد", "قال مُحَمَّد", "قال <مُحَمَّد>"),
        ("太郎", "昨日山田太郎が来た", "昨日山田<太郎>が来た"),
        ("猫", "黒猫です", "黒<猫>です"),
        ("山田太郎", "山田 太郎", "<山田 太郎>"),
        ("ﾒｲﾄﾞ", "あのメイドさん", "あの<メイド>さん"),
        ("민수", "김민수가 왔다", "김<민수>가 왔다"),
        ("มด", "คุณมดมาแล้ว", "คุณ<มด>มาแล้ว"),
        ("सीता", "वह सीता है", "वह <सीता> है"),
        ("🗝", "The 🗝️ turns", "The <🗝️> turns"),
        ("pot", "A teapot", "A tea<pot>"),
        ("bo", "About Bo and (Bob)", "About <Bo> and (<Bo>b)"),
        ('"red door"', "A red, door; red hat", "A <red, door>; red hat"),
        ("“red do", "The red door", "The <red do>or"),
        ("tea teapot", "A teapot", "A <tea><pot>"),
    ],
)
def test_what_is_found_and_marked(query, text, marks):
    terms = terms_in(query)
    assert all_in(terms, searchable(text))
    assert drawn(marked(text, terms)) == marks


@pytest.mark.parametrize(
    ("query", "texts"),
    [
        ('"red door"', ["The door is red"]),
        ('"red door"', ["It is red", "Door"]),
        ("red hat", ["A red door"]),
        ("かき", ["かぎ"]),
        ("가", ["각"]),
        ("सीता", ["सोता"]),
        ("bo", ["about"]),
    ],
)
def test_what_is_not_found(query, texts):
    assert not all_in(terms_in(query), searchable(*texts))


def test_an_excerpt_is_from_where_the_terms_meet():
    text = "A key. " + "Dust lies on it. " * 500 + "The brass key is hère. " + "So on. " * 500
    said = drawn(excerpt(text, terms_in("here key")))
    assert said.startswith("…it. Dust lies")
    assert "The brass <key> is <hère>." in said
    assert said.endswith(("So…", "on.…"))


def test_with_no_match_an_excerpt_is_the_opening():
    assert drawn(excerpt("Short.", ["tea"])) == "Short."
    assert drawn(excerpt("館" * 500, ["tea"])) == "館" * LONGEST + "…"


@given(st.text(), st.text())
def test_any_text_can_be_searched_for_anything(text, query):
    terms = terms_in(query + " " + text[:5])
    assert all(len(term) >= TRIGRAM for term in terms)
    assert not set(fold(text)) & set(',|"%_\\\x00')  # The indexes rely on it.
    assert "".join(run.words for run in marked(text, terms)) == text
    assert len("".join(run.words for run in excerpt(text, terms))) <= LONGEST + 2
