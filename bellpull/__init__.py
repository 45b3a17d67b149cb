"""Bellpull: a campaign manager with live character sheets."""

__version__ = "0.1.0"
