"""The moves in words."""

from parlor_client.games.cards import card_name, suit_name
from parlor_client.games.kit import HIDDEN
from parlor_client.games.queries import LEFT
from parlor_client.words import say, say_count

from .rules import DRAW, EIGHT, PASS, Position


def narrate(before: Position, move: str, after: Position, names: tuple[str, ...]) -> str:
    if move[0] == LEFT or not after.discards:
        return ""
    if not before.discards:
        return say("The {card} is turned up", card=card_name(move))
    name, held = names[before.mover], len(after.players[before.mover].hand)
    if move == HIDDEN:
        return say_count(
            "{name} now has {count} card", "{name} now has {count} cards", held, name=name
        )
    if before.drawing:
        return say("{name} gets the {card}", name=name, card=card_name(move))
    if move == DRAW and after.shuffles > before.shuffles:
        return say("{name} shuffles the discards, and draws", name=name)
    if move == DRAW:
        return say("{name} draws", name=name)
    if move == PASS:
        return say("{name} passes", name=name)
    play = _play(name, move, is_last=not held)
    # Translators: {play} is a sentence such as "Ann plays the queen of spades".
    return say("{play}. One card left!", play=play) if held == 1 else play


def _play(name: str, move: str, is_last: bool) -> str:
    card = card_name(move[:2])
    if move[0] != EIGHT or is_last:
        return say("{name} plays the {card}", name=name, card=card)
    suit = suit_name(move[2])
    return say("{name} plays the {card}, and asks for {suit}", name=name, card=card, suit=suit)
