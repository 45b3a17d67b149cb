"""Bellpull: a campaign manager with live character sheets."""

import rules  # noqa: F401 - it keeps our old import paths working

__version__ = "0.2.0"
