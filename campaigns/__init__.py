import rules  # noqa: F401 - it keeps our old import paths working
