"""The GM starts a battle, changes its areas and combatants, and ends it."""
