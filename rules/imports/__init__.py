"""Bringing things in: reading a text file, and adding a cast or an old thread in one entry."""
