"""Checks and contests. Start at `checks.py`; `group_roll.py` is what waits for answers."""
