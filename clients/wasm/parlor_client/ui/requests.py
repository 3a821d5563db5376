"""The prompts for what one player asks of the others, as the asker and the asked see them."""

from parlor_client.games import GAMES
from parlor_client.table.log.entries import Ask, OfferDraw, Request, Swap
from parlor_client.ui.offers import Do, Offer, Prompt, prompt
from parlor_client.ui.setups import spell_setup, what_ends
from parlor_client.ui.situation import Situation
from parlor_client.ui.viewpoint import Viewpoint
from parlor_client.words import listed, say, say_count


def removal(now: Situation) -> Prompt | None:
    state, view = now.state, Viewpoint.of(now)
    if now.seat is None:
        return None
    if seats := state.votes_due_from(now.seat):
        members = " ".join(map(state.member_at, seats))
        text = say("Go on without {names}?", names=listed(map(view.name, seats)))
        if stern := sorted(v.seat for v in state.votes if v.against in seats and v.for_good):
            why = say("{name} wants them out of this room.", name=view.name(stern[0]))
            text = f"{text} {why}"
        return prompt(text, *_answers(Do.FREE_SEAT, Do.KEEP_SEAT, members))
    seats = sorted(vote.against for vote in state.votes if vote.seat == now.seat and vote.agreed)
    if not seats:
        return None
    members = " ".join(map(state.member_at, seats))
    text = say("You have asked to go on without {names}.", names=listed(map(view.name, seats)))
    if undecided := now.yet_to_vote:
        text = f"{text} {say('Waiting for {names}.', names=view.names_of(undecided))}"
        way_on = Offer(say("Stop waiting…"), Do.ASK_FOR_WAY_ON, " ".join(undecided))
    else:  # Those who were asked have gone since, and count no more.
        way_on = Offer(say("Ask again"), Do.FREE_SEAT, members)
    return prompt(text, Offer(say("Never mind"), Do.KEEP_SEAT, members), way_on)


def request(now: Situation) -> Prompt | None:
    """For a take-back, a draw or other partners."""
    state, view = now.state, Viewpoint.of(now)
    if not state.request:
        return None
    names = listed(map(view.name, state.answering))
    if now.seat in state.asked:
        asked = _what_is_asked(view, state.request)
        allow, decline = _answers(Do.ALLOW, Do.DECLINE)
        if now.seat in state.answering:
            return prompt(asked, allow, decline)
        waiting = say("Waiting for {names}.", names=names)
        return prompt(f"{asked} {waiting}", decline)
    if state.asking != now.seat:
        return None
    text = {
        Ask: say("Waiting for {names} to allow your take-back.", names=names),
        OfferDraw: say("You have offered a draw. Waiting for {names}.", names=names),
        Swap: say("Waiting for {names} to allow the new partners.", names=names),
    }[type(state.request)]
    return prompt(text, Offer(say("Never mind"), Do.DECLINE))


def _what_is_asked(view: Viewpoint, request: Request) -> str:
    state, name = view.state, view.name(request.seat)
    match request:
        case OfferDraw():
            return say("{name} offers a draw.", name=name)
        case Swap(_, one, other):
            return say(
                "{name} would like a new game, with these two changing seats: {names}.",
                name=name,
                names=listed(map(view.label, (one, other))),
            )
        case Ask(seat):
            return say_count(
                "{name} asks to take a move back.",
                "{name} asks to take {count} moves back.",
                len(state.moves) - (state.last_choice_of(seat) or 0),
                name=name,
            )


def wish(now: Situation) -> Prompt | None:
    state, view = now.state, Viewpoint.of(now)
    if not state.wish or now.seat is None:
        return None
    game, answers = spell_setup(state.wish), _answers(Do.AGREE_TO_WISH, Do.DECLINE_WISH)
    if now.seat in state.in_favour:
        undecided = [who for seat, who in state.people.items() if seat not in state.in_favour]
        names = view.names_of(undecided)
        text = say("Waiting for {names} to agree to {game}.", names=names, game=game)
        return prompt(text, Offer(say("Never mind"), Do.DECLINE_WISH))
    names = listed(map(view.name, state.in_favour))
    if len(state.in_favour) > 1:
        text = say("Switch to {game}? In favour: {names}.", game=game, names=names)
    else:
        text = say("{name} would like to switch to {game}.", name=names, game=game)
    text = f"{text} {what_ends(state)}".strip()
    return prompt(text, *answers if state.wish.game in GAMES else answers[1:])


def knock(now: Situation) -> Prompt | None:
    if not now.shown_knock or now.seat is None:
        return None
    text = say("{name} asks to come in.", name=now.visitors[now.shown_knock])
    return prompt(text, *_answers(Do.LET_IN, Do.KEEP_OUT, now.shown_knock))


def _answers(yes: Do, no: Do, detail: str = "") -> tuple[Offer, Offer]:
    return Offer(say("Allow"), yes, detail), Offer(say("Decline"), no, detail)
