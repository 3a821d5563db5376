"""What a table promises of cards, on top of all else."""

from collections import Counter

from parlor_client.games import queries
from parlor_client.games.kit import HIDDEN
from parlor_client.table.log.entries import Challenge
from tests.table.promise import Promise, require


class CardPromise(Promise):
    def __init__(self, clock, trace):
        super().__init__(clock, trace)
        self._cards = {}
        """By its masked point, each card that somebody has seen."""

    def _check_new(self, person, log, step, after):
        super()._check_new(person, log, step, after)
        state, (entry, _, _) = step
        is_accusation = isinstance(entry, Challenge) or after.progress.cheated
        require(not is_accusation, "an honest page is challenged")
        if after.opening != state.opening:
            return
        self.tally["left to the computer"] += after.replaced != state.replaced
        self.tally["dealt again"] += len(after.moves) < state.progress.settled
        if (deck := state.progress.deck) and state.progress.opening and deck.auditors:
            self.tally["audited"] += not after.progress.deck
            self._check_cards(deck, deck.cards)

    def _check_view(self, person):
        progress = person.state.progress
        mine = None if person.seat is None else person.state.player_of(person.seat)
        if not (deck := progress.deck):
            return
        moves, told = person.view.moves, {secret.place for secret in deck.whispers}
        # One who is put out during an audit takes their seals along, and then only watches it.
        may_see_less = progress.opening and mine in progress.parting
        for place, public in enumerate(progress.moves):
            if public == HIDDEN and place in deck.places:
                owner, *others = queries.seen_by(progress.positions[place])
                may_see = mine == owner or (mine in others and place in told)
                is_right = may_see if moves[place] != HIDDEN else may_see_less or not may_see
                require(is_right, "a card is on the wrong screen")
        seen = {draw.place: draw.card or moves[draw.place] for draw in deck.draws}
        self._check_cards(deck, seen)

    def _check_cards(self, deck, cards):
        for number, pile in enumerate(deck.piles):
            draws = (draw for draw in deck.draws if draw.pile == number)
            seen = {pile.passes[-1].points[draw.slot]: cards[draw.place] for draw in draws}
            for point, card in seen.items():
                is_same = card == HIDDEN or self._cards.setdefault(point, card) == card
                require(is_same, "a card has changed")
            known = Counter(self._cards[point] for point in seen if point in self._cards)
            require(not known - Counter(pile.cards), "a card is dealt twice")
