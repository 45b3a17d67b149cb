"""A battle: the GM sets it up, combatants declare, and the round's end resolves it all."""
