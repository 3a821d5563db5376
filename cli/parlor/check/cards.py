"""The promises of a card game. A real table would stall, or accuse an honest player, without them.

The table knows nothing of a position's hands. It keeps its own account of the piles, and of who
holds which secret card, from `draws_from`, `cards_shown` and `cards_go_to`.
"""

from collections import Counter, defaultdict

from parlor.check.findings import require
from parlor.check.hunt import Moves, legal
from parlor.check.rules import some
from parlor_client.browser.dev.playthrough import Playthrough
from parlor_client.games.kit import CHANCE, HIDDEN, Position
from parlor_client.games.queries import LEFT, cards_go_to, cards_shown, draws_from, seen_by
from parlor_client.table.log.piles import MAX_PILE

_MOVES_TRIED = 12


class Account:
    """Of the cards since everything was last shown."""

    def __init__(self, playthrough: Playthrough) -> None:
        self.piles: dict[str, Counter[str]] = {}
        """What is left of each."""
        self.hands: defaultdict[int, Counter[str]] = defaultdict(Counter)
        """By player, the cards that not everybody has seen."""
        for public, move, seers in playthrough.since:
            if move.startswith(LEFT):
                continue
            if (pile := draws_from(public)) is not None:
                if pile not in self.piles:
                    self.piles[pile] = Counter(public.moves())
                self.piles[pile][move] -= 1
                if seers:
                    self.hands[seers[0]][move] += 1
            elif public.turn != CHANCE and len(seers) != 1 and move != HIDDEN:
                self._show(public, move, is_secret=bool(seers))

    def _show(self, public: Position, move: str, is_secret: bool) -> None:
        cards, receiver = cards_shown(public, move), cards_go_to(public)
        self.hands[public.turn].subtract(cards)
        if is_secret:
            self.hands[public.turn if receiver is None else receiver].update(cards)


def check_cards(position: Position, path: Moves, playthrough: Playthrough, players: range) -> None:
    """`position` is the true one, and is not over."""
    for name in "draws_from", "cards_go_to":
        require(not callable(getattr(position, name, None)), f"{name} needs @property")
    require(
        callable(getattr(position, "cards_shown", print)),
        "cards_shown must be a method that takes a move, with no @property",
    )
    public, account = playthrough.public, Account(playthrough)
    for ask in draws_from, cards_go_to:
        require(
            ask(public) == ask(position),
            f"{ask.__name__} depends on a secret, which the other screens have as HIDDEN. "
            "Work it out from what everybody knows, such as the number of cards",
        )
    if (pile := draws_from(position)) is not None:
        require(isinstance(pile, str), f"draws_from is {pile!r}, not the name of a pile or None")
        _check_draw(position, pile, account.piles.get(pile), playthrough)
    elif position.turn != CHANCE:
        _check_receiver(public, players)
        if len(seen_by(public)) != 1:  # What nobody else sees needs no proof.
            for move in some(legal(position), _MOVES_TRIED, path):
                _check_shown(position, public, move, account)


def _check_draw(
    position: Position, pile: str, left: Counter[str] | None, playthrough: Playthrough
) -> None:
    listed = Counter(position.moves())
    if left is None:
        require(
            listed == Counter(playthrough.public.moves()),
            f"the pile {pile!r} depends on a secret. It is shuffled from what moves() lists at its "
            "first draw, so all must know those cards. Let turn be REVEAL before it is made",
        )
        require(
            listed.total() <= MAX_PILE,
            f"the pile {pile!r} has {listed.total()} cards, and a table shuffles at most "
            f"{MAX_PILE}. Use fewer, or several piles",
        )
        return
    anew = (
        "To shuffle cards into a new pile, give it a new name in draws_from. "
        "To deal a new hand, let turn be REVEAL first"
    )
    require(+left, f"a card is drawn from the pile {pile!r}, which is empty. {anew}")
    require(
        not listed - left,
        f"moves() lists {_first(listed - left)}, which is not left in the pile {pile!r}. {anew}",
    )
    for viewer in seen_by(position) or (None,):
        missing = set(+left) - set(playthrough.seen_by(viewer).position.moves())
        require(
            not (missing or left - listed),
            f"{_first(Counter(missing) or left - listed)} is still in the pile {pile!r}, and may "
            "come next, but moves() leaves it out. List each card that was not seen to leave",
        )


def _check_receiver(public: Position, players: range) -> None:
    receiver, seers = cards_go_to(public), seen_by(public)
    require(receiver in (None, *players), f"cards_go_to is {receiver!r}, not a player or None")
    require(
        receiver is None or not seers or receiver in seers,
        f"player {receiver} gets cards without seeing the move, and could never play them. "
        f"Let secret_of be ({public.turn}, {receiver})",
    )


def _check_shown(position: Position, public: Position, move: str, account: Account) -> None:
    answer = public.cards_shown(move) if hasattr(public, "cards_shown") else ()
    require(
        isinstance(answer, tuple | list) and all(isinstance(card, str) for card in answer),
        f"cards_shown must return a tuple of cards, such as (move,) or (), not {answer!r}",
        move,
    )
    shown, held = Counter(answer), account.hands[position.turn]
    require(
        not shown - held,
        f"cards_shown lists {_first(shown - held)}, but the table knows of no such secret card of "
        f"player {position.turn}, and would refuse the move. Leave out a card that all have seen, "
        "and name the receiver of a passed card in cards_go_to",
        move,
    )
    for card in +held:
        require(
            card in shown or not _takes(position, public, move, card, account),
            f"the move needs the card {card!r}, but cards_shown does not list it. So anybody "
            "could play a card that somebody else holds. Let cards_shown(move) return it",
            move,
        )


def _takes(position: Position, public: Position, move: str, card: str, account: Account) -> bool:
    """Whether the move names the card, and is legal only for one who holds what it names."""
    if card not in move:
        return False
    others = {move.replace(card, other) for pile in account.piles.values() for other in pile}
    return any(_accepts(public, each) for each in others - set(position.moves()))


def _accepts(position: Position, move: str) -> bool:
    try:
        position.play(move)
    except ValueError:
        return False
    return True


def _first(cards: Counter[str]) -> str:
    return repr(min(cards, default=""))
