from dataclasses import dataclass, replace

from parlor_client.games.kit import HIDDEN

LONGEST, GUESSES = 20, 12
EXAMPLES = ("lantern", "river", "pepper", "island", "violin", "cloud", "marble", "fox")


def answer(word: str, guess: str) -> str:
    word, guess = word.casefold(), guess.casefold()
    return "right" if word == guess else str(len(set(word) & set(guess)))


@dataclass(frozen=True)
class Position:
    words: tuple[str, ...] = ()  # The other player's is HIDDEN.
    guesses: tuple[str, ...] = ()  # Of both players, in turn.
    answers: tuple[str, ...] = ()

    @property
    def answering(self) -> bool:
        return len(self.answers) < len(self.guesses)

    @property
    def turn(self) -> int:
        return (len(self.words) + len(self.guesses)) % 2

    @property
    def secret_of(self) -> int | None:
        return self.turn if len(self.words) < 2 else None

    @property
    def over(self) -> bool:
        return "right" in self.answers or len(self.answers) == 2 * GUESSES

    @property
    def winner(self) -> int | None:
        return 1 - self.turn if "right" in self.answers else None

    @property
    def points(self) -> tuple[int, ...]:
        """A win is worth 1, and 1 more for each guess that was not needed."""
        worth = 1 + GUESSES - (len(self.guesses) + 1) // 2
        return tuple(worth if player == self.winner else 0 for player in (0, 1))

    def moves(self) -> tuple[str, ...]:
        if not self.answering:
            return () if self.over else EXAMPLES
        word, guess = self.words[self.turn], self.guesses[-1]
        if word == HIDDEN:  # Whatever could be true. A lie loses when the words are shown.
            return "right", *map(str, range(len(set(guess.casefold())) + 1))
        return (answer(word, guess),)

    def play(self, move: str) -> "Position":
        if self.over:
            raise ValueError("The game is over.")
        if self.answering:
            if move not in self.moves():
                raise ValueError("That is not the answer.")
            return replace(self, answers=(*self.answers, move))
        if len(move.split()) != 1:
            raise ValueError("Write one word.")
        if len(self.words) < 2:
            return replace(self, words=(*self.words, move))
        return replace(self, guesses=(*self.guesses, move))

    def describe(self, names: tuple[str, ...]) -> list[str]:
        known = zip(names, self.words, strict=False)
        told = [f"{name} has the word {word}." for name, word in known if word != HIDDEN]
        for number, (guess, said) in enumerate(zip(self.guesses, self.answers, strict=False)):
            told.append(f"{names[number % 2]} guessed {guess}: {said}.")
        return told or ["Nobody has guessed yet."]


def narrate(before: Position, move: str, after: Position, names: tuple[str, ...]) -> str:
    if before.answering:
        return "Right!" if move == "right" else f"Letters in common: {move}"
    if before.secret_of is not None:
        return f"{names[before.turn]} has thought of a word"
    return f"{names[before.turn]} guesses “{move}”"
