"""Packs carry library entries, tables and house rules from one campaign to another."""
