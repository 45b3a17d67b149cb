"""Changing the definition in mid-campaign."""
