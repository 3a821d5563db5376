"""The entries of a deck. Whether their points, keys and cards are true is for `fair/audit.py`."""

from dataclasses import replace

from parlor_client.games import queries
from parlor_client.table.log.deck import Deck, Keyholder
from parlor_client.table.log.entries import (
    Audit,
    CardMove,
    Challenge,
    DeckKey,
    DeckStep,
    Shuffle,
    TurnUp,
    Unlock,
    Whisper,
)
from parlor_client.table.log.going_on import going_on
from parlor_client.table.log.piles import POINT_BYTES, Draw, split
from parlor_client.table.log.progress import Progress
from parlor_client.table.log.rules_of_games import require

_KEY_BYTES = 16
_BYTES_A_MOVE = 256
"""A long entry uses up more of a game's moves, or the log would outgrow a browser's storage."""


def step(progress: Progress, player: int, entry: DeckStep, has_page: bool) -> Progress:
    """Trusts that it is the player's duty, but for a challenge."""
    deck, size = replace(progress.deck or Deck(), last_player=player), 0
    match entry:
        case DeckKey(_, nonce, lock, public_key):
            who = Keyholder(player, nonce, len(progress.moves), lock, public_key, has_page)
            deck = replace(deck, keyholders=(*deck.keyholders, who))
        case Shuffle(_, points):
            deck, size = _shuffled(deck, progress.active, points), len(points)
        case Unlock(_, keys):
            deck, size = _unlocked(deck, player, keys), len(keys)
        case TurnUp(_, card):
            draw = deck.pending[-1]
            require(card in deck.piles[draw.pile].cards, "That card is not in the pile.")
            deck = deck.with_draws([draw._replace(card=card)])
        case Whisper(_, boxes, draws):
            position = progress.positions[deck.next_whisper(player).place]
            most = _longest_box(queries.longest_text(progress.game, position), len(draws))
            require(all(len(box) <= most for box in boxes), "That whisper is too long.")
            deck, size = _whispered(deck, player, boxes, draws), sum(map(len, boxes))
        case Challenge():
            may = deck.keyholder(player) and player not in progress.gone and not progress.opening
            require(may and (deck.piles or deck.secrets), "There is nothing to challenge.")
            deck = replace(deck, challenger=player)
            progress = replace(progress, contributions=(), sharing=False)
        case Audit(_, moves, (cheat,)):
            require(not moves, "An audit that names a cheat tells no card.")
            require(deck.keyholder(cheat), "That player has no part in the deck.")
            deck = replace(deck, cheat=cheat)
        case Audit(_, moves, _):
            require(len(moves) == deck.to_reveal, "An audit tells every card.")
            deck = replace(deck, auditors=(*deck.auditors, player), revealed=moves)
    spent = progress.spent + 1 + size // _BYTES_A_MOVE
    return going_on(replace(progress, deck=deck, spent=spent))


def show(progress: Progress, player: int, entry: CardMove) -> Progress:
    """What comes before a move that shows cards. It cannot be taken back."""
    cards, deck = queries.cards_shown(progress.position, entry.move), progress.deck
    require(deck and 0 < len(cards) == len(entry.draws) == len(entry.keys), "Show those cards.")
    assert deck
    receiver = queries.cards_go_to(progress.position)
    shown = zip(_held(deck, player, entry.draws), cards, strict=True)
    deck = deck.with_draws(draw._replace(card=card, holder=receiver) for draw, card in shown)
    return replace(progress, deck=deck, settled=len(progress.moves) + 1)


def _shuffled(deck: Deck, active: tuple[int, ...], data: bytes) -> Deck:
    due = deck.next_pass(active)
    assert due
    number, points = due[0], split(data, POINT_BYTES)
    pile = deck.piles[number]
    require(len(data) == POINT_BYTES * len(pile.cards), "A pass has a point for each card.")
    require(len(set(points)) == len(points), "A pass has no point twice.")
    pile = pile._replace(passes=(*pile.passes, due[1]._replace(points=points)))
    return replace(deck, piles=(*deck.piles[:number], pile, *deck.piles[number + 1 :]))


def _unlocked(deck: Deck, player: int, data: bytes) -> Deck:
    owed = deck.owed_by(player)
    require(len(data) == _KEY_BYTES * len(owed), "There is a key for each card that is drawn.")
    given = zip(owed, split(data, _KEY_BYTES), strict=True)
    return deck.with_draws(d._replace(keys=(*d.keys, (player, key.hex()))) for d, key in given)


def _whispered(deck: Deck, player: int, boxes: tuple[bytes, ...], places: tuple[int, ...]) -> Deck:
    secret = deck.next_whisper(player)
    require(len(boxes) == len(secret.listeners), "A whisper has a box for each listener.")
    if not secret.is_chosen:
        drawn = (secret.place,) if deck.draw_at(secret.place) else ()
        require(places == drawn, "A draw shows the card that is drawn.")
    shown = _held(deck, player, places)
    if secret.is_chosen and secret.cards_go_to is not None:
        deck = deck.with_draws(draw._replace(holder=secret.cards_go_to) for draw in shown)
    said = secret._replace(boxes=boxes, draws=places)
    return replace(deck, secrets=tuple(said if each is secret else each for each in deck.secrets))


def _longest_box(longest_text: int, cards: int) -> int:
    """With its padding. In JSON, a character takes up to 12 bytes, and a key 35."""
    return 1200 + 12 * longest_text + 35 * cards


def _held(deck: Deck, player: int, places: tuple[int, ...]) -> list[Draw]:
    found = filter(None, map(deck.draw_at, dict.fromkeys(places)))
    held = [draw for draw in found if draw.holder == player and not draw.card]
    require(len(held) == len(places), "That player does not hold those cards.")
    return held
