"""The parts of a character's sheet (numbers, gear and afflictions), and the party."""
