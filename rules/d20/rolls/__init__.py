"""The d20 roll, skill checks, and what a roll leaves for the GM to decide."""
