from rules.maid.generators.starter_tables import find_table


def starter(table, name):
    """The campaign's copy."""
    return find_table(table.play(), name)


def row(table, name, number):
    return starter(table, name).rows[number - 1].text


def rewrite(table, name, *rows):
    table.edit(starter(table, name).id, rows=list(rows), expression="")
