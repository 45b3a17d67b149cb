"""A battle while its round is open: the field, and what combatants declare."""
