from rules.library.entries import LibraryEntry


def change(field, by, **more):
    return {"do": "change", "field": field, "by": by, **more}


def modifier(to, amount, when="always"):
    return {"to": to, "amount": amount, "when": when}


def write(table, kind, name, /, **values):
    return table.create("library", kind=kind, name=name, **values)


def rule(table, **values):
    return table.do("change-house-rules", values=values)


def entry_named(table, name):
    return next((each for each in table.play().all(LibraryEntry) if each.name == name), None)
