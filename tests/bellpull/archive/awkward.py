"""Awkward but storable values for any field, read from its shape."""

from rules.fields import Refers

TEXTS = [
    *("", " ", " a ", "\ta", "a\n", "a\r\nb\r", "a;b", "a,b", "a|b", "a.b", "a\\", "x" * 100),
    *("{Fire}", '{"a": 1}', "[Rare] Ice", "[]", '"a"', '"', "'", "'=1", "=1+1", "-", "---", "@a"),
    *("0", "d1", "1.000", "yes", "null", "Total", "name", "kind", "```\ncode\n```", "  indented"),
    *("日本語", "e\u0301", "a\xa0b", "a\u200bb", "\ufeffa", "a\u2028b", "a\x85b", "🐈", "שלום"),
    *("a\x01", "a\x1a", "a\x1f", "\x1b[0ma", "<b>&amp;", "%(name)s", "{{ a }}", "abcdefghijkl"),
]
TIMES = [
    "0001-01-01T00:00:00Z",
    "0001-01-01T00:00:00+23:59",
    "1969-12-31T23:59:59.999999Z",
    "2000-01-01T00:00:00+23:59",
    "2999-12-31T23:59:59.999999-23:59",
    "9999-12-31T23:59:59.999999Z",
    "9999-12-31T23:59:59-23:59",
]
FORMULAS = ["0", "-1", "1d6 + 2", "１ｄ６", "max(1, 2)[<b>]"]
LARGEST = 10**15


def awkward(shape, random, ids):
    """`ids` gives the ids of a kind of record. A model's own checks may still refuse the value."""
    if shape.nullable and random.random() < 0.25:
        return None
    if shape.children:
        return {
            name: awkward(part, random, ids)
            for name, part in shape.children.items()
            if part.required or random.random() < 2 / len(shape.children)
        }
    if shape.item:
        count = random.randint(shape.limit("min_length") or 0, 2)
        parts = [awkward(shape.item, random, ids) for _ in range(count)]
        return {random.choice(TEXTS): part for part in parts} if shape.widget == "map" else parts
    return random.choice(_choices(shape, ids))


def _choices(shape, ids):
    if refers := shape.trait(Refers):
        return ids(refers.stored_as) or ["abcdefghijkl"]
    if shape.choices:
        return [getattr(each, "value", each) for each in shape.choices]
    if shape.numeric:
        low, high = shape.limit("ge"), shape.limit("le")
        low, high = -LARGEST if low is None else low, LARGEST if high is None else high
        return [each for each in (low, high, -1, 0, 1, 2, 3, 1000) if low <= each <= high]
    return {"flag": [True, False], "time": TIMES, "formula": FORMULAS}.get(shape.widget, TEXTS)
