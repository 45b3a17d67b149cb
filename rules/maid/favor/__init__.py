"""Favor: how it is awarded, docked and spent."""
