"""Plausible bodies for any action, read from the same shapes as its form."""

from campaigns.forms.controls import Control
from campaigns.forms.shapes import shape_of
from rules.fields import Refers
from rules.paths import ABSENT


class Bodies:
    """`ids` maps a kind of record to ids to use for it. The rest are as a form offers."""

    def __init__(self, play, random, ids=None, optional=0.3):
        self.play, self.random, self.ids, self.optional = play, random, ids or {}, optional

    def of(self, action, given=None):
        """What is `given` is kept, and the rest is chosen to suit it."""
        given = given or {}
        shape = shape_of(action.params)
        rest = shape.only(*(name for name in shape.children if name not in given))
        return self.value(rest, "", given) | given

    def fields_of(self, model):
        shapes = shape_of(model).children
        values = {name: self.value(shape, name, {}) for name, shape in shapes.items()}
        return {name: value for name, value in values.items() if value is not ABSENT}

    def value(self, shape, name, around):
        choice = self.random.choice
        if shape.widget == "group":
            values = {}
            for key, child in shape.children.items():
                if child.required or self.random.random() < self.optional:
                    value = self.value(child, key, around | values)
                    values |= {} if value is ABSENT else {key: value}
            return values
        if shape.widget == "map":
            return {"Combat": self.value(shape.item, name, around)}
        if shape.item:
            length = max(shape.limit("min_length") or 0, choice([1, 1, 2]))
            items = (self.value(shape.item, name, around) for _ in range(length))
            return [item for item in items if item is not ABSENT]
        refers = shape.trait(Refers)
        if known := self.ids.get(refers.stored_as if refers else name):
            return choice(known)
        if shape.widget == "choice":
            options = Control(self.play, shape, around=around).options
            return choice(options).value if options else ABSENT
        if name == "entry":
            return max(1, self.play.seq - choice([1, 1, 2, 3, 10]))
        plain = {
            "number": [shape.limit("ge") or 0, 1, 2, 8, shape.limit("le") or 3],
            "flag": [True, False],
            "time": ["2031-01-01T00:00:00Z"],
        }
        return choice(plain.get(shape.widget, ["1d6", "2", "combat", "Tea"]))
