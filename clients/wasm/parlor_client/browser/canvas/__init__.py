"""Puts a game's view on the page, and passes the player's input to it."""
