"""What is asked in a dialog, before something that cannot be undone or that has choices."""

from parlor_client.games import GAMES
from parlor_client.games.kit import Game
from parlor_client.table.log.entries import Setup
from parlor_client.table.log.state import State
from parlor_client.ui import absences, setups
from parlor_client.ui.news import phrases
from parlor_client.ui.offers import Do, Line, Offer, Prompt, prompt
from parlor_client.ui.situation import Situation
from parlor_client.ui.viewpoint import Viewpoint
from parlor_client.words import say


def leave(now: Situation | None) -> Prompt:
    text = say("Leave this table?")
    if now and now.has_room and not now.others:
        text = say(
            "Leave this table? If you go for good, the room closes and its link stops working."
        )
    elif now and now.others and _has_played(now) and not now.state.over:
        text = say("Leave this table? If you go for good, you give up this game.")
    keep = Offer(say("Keep it for later"), Do.LOBBY)
    return _question(text, keep, Offer(say("Leave for good"), Do.LEAVE_FOR_GOOD))


def other_game(state: State) -> Prompt:
    lines = (
        Line("", offers=(Offer(game.title, Do.WISH, game.slug), _options_for(game)))
        for game in GAMES.values()
        if len(state.people) <= len(game.sides)
    )
    text = f"{say('Switch to which game?')} {setups.what_ends(state)}".strip()
    return _question(text)._replace(lines=tuple(lines))


def options(setup: Setup, state: State) -> Prompt:
    text = say("Switch to {game}?", game=GAMES[setup.game].title)
    switch = Offer(say("Switch"), Do.WISH, setups.to_detail(setup))
    question = _question(f"{text} {setups.what_ends(state)}".strip(), switch)
    return question._replace(lines=tuple(setups.choices(setup, len(state.people))))


def way_on(now: Situation, members: list[str]) -> Prompt | None:
    """None once they have moved."""
    if not (members := [member for member in members if member in now.waited_for]):
        return None
    names = Viewpoint.of(now).names_of(members)
    text = say("Go on without {names}?", names=names)
    return _question(text, *absences.ways_without(now, members))


def forget(member: str) -> Prompt:
    yes = Offer(say("Yes, forget it"), Do.FORGET, member)
    return _question(say("Forget this game? You lose your seat, and give the game up."), yes)


def resign(view: Viewpoint) -> Prompt:
    yes = Offer(say("Yes, resign"), Do.RESIGN, view.state.opening.after.digest)
    if view.shared_device and view.state.to_move is not None:
        name = view.name_or_side(view.state.to_move)
        return _question(say("Does {side} resign?", side=name), yes)
    return _question(say("Resign this game?"), yes)


def draw(state: State) -> Prompt:
    """On a shared device."""
    yes = Offer(say("Allow"), Do.AGREE_ON_DRAW, state.opening.after.digest)
    return prompt(say("Does everybody agree to a draw?"), yes, Offer(say("Decline"), Do.DISMISS))


def reaction(crowded: bool) -> Prompt:
    offers = (Offer(phrase, Do.REACT, says) for says, phrase in phrases().items())
    return _question(say("Say to everybody:") if crowded else say("Say to your opponent:"), *offers)


def level() -> Prompt:
    labels = {"easy": say("Easy"), "medium": say("Medium"), "hard": say("Hard")}
    offers = (Offer(label, Do.SEAT_COMPUTER, level) for level, label in labels.items())
    return _question(say("How well should the computer play?"), *offers)


def _options_for(game: Game) -> Offer:
    return Offer(say("Options…"), Do.ASK_FOR_OPTIONS, game.slug)


def _question(text: str, *offers: Offer) -> Prompt:
    return prompt(text, *offers, Offer(say("Cancel"), Do.DISMISS))


def _has_played(now: Situation) -> bool:
    """One who has been dealt cards or dice has, though they have yet to move."""
    state = now.state
    player = None if now.seat is None else state.player_of(now.seat)
    is_dealt = player is not None and state.moves and state.progress.needs(player)
    return now.seat in state.moved or bool(is_dealt)
