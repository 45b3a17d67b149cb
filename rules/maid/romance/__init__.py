"""Seduction, the bonds that it makes, and their romantic moments. All of it is opt-in."""
