"""Draws each part of a screen, from the values that `ui/` makes."""
