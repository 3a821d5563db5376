"""The moves in words."""

from parlor_client.games.cards import card_name
from parlor_client.games.kit import CHANCE, HIDDEN
from parlor_client.words import say

from . import phrases
from .rules import NOT_MINE, Position, cards_in
from .tricks import PLAYERS, Trick


def narrate(before: Position, move: str, after: Position, names: tuple[str, ...]) -> str | None:
    if before.turn == CHANCE:
        return say("Hand {number} is dealt.", number=before.hands_played + 1)
    if move == NOT_MINE:
        return None
    name = names[before.turn]
    if before.is_passing:
        to = names[before.receiver(before.turn)]
        if move == HIDDEN:
            return say("{name} passes three cards to {to}.", name=name, to=to)
        return say(
            "{name} passes {to} the {cards}.", name=name, to=to, cards=phrases.named(cards_in(move))
        )
    told = [say("{name} plays the {card}.", name=name, card=card_name(move))]
    if len(before.trick.cards) == PLAYERS - 1:
        told.append(phrases.taking(Trick(before.trick.leader, (*before.trick.cards, move)), names))
    if after.result and not after.dealt:
        told.append(phrases.outcome(after.result, names))
    return " ".join(told)
