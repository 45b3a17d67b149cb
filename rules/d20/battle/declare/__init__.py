"""Declaring an action in a round: its rules, its form and its odds."""
