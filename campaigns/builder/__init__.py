"""The pages and routes on which a GM defines a game of their own."""
