"""The list of everybody in the room, and what a player can do about each."""

from collections.abc import Iterator

from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.ui.offers import Do, Line, Offer, Prompt
from parlor_client.ui.situation import Situation
from parlor_client.ui.viewpoint import Viewpoint
from parlor_client.words import say


def people(now: Situation) -> Prompt:
    lines = *_seated(now), *_visitors(now)
    return Prompt(say("People"), (Offer(say("Close"), Do.DISMISS),), lines)


def _seated(now: Situation) -> Iterator[Line]:
    state, view = now.state, Viewpoint.of(now)
    for seat, who in enumerate(state.seats):
        if not who:
            continue
        label = view.label(seat)
        if now.shared_device:
            words = say("Rename {name}", name=label)
            yield Line(label, offers=(Offer(words, Do.CHANGE_NAME, str(seat), say("Rename")),))
        elif who.member == now.me:
            yield Line(label, say("playing"))
        else:
            is_here = who.member in now.present or who.member in COMPUTERS
            # The computer knows no key, so the room needs no new one.
            do = Do.FREE_SEAT if who.member in COMPUTERS else Do.REMOVE
            note = say("playing") if is_here else say("away")
            yield Line(label, note, _removal(now, do, who.member, label))


def _visitors(now: Situation) -> Iterator[Line]:
    if now.is_spectator and not now.is_cut_off:
        yield Line(say("You"), say("watching"))
    for member, label in now.visitors.items():
        if member in now.spectators:
            yield Line(label, say("watching"), _removal(now, Do.REMOVE, member, label))
        elif now.may_act:
            yes = Offer(say("Allow {name}", name=label), Do.LET_IN, member, say("Allow"))
            no = Offer(say("Decline {name}", name=label), Do.KEEP_OUT, member, say("Decline"))
            yield Line(label, say("asks to come in"), (yes, no))


def _removal(now: Situation, do: Do, member: str, label: str) -> tuple[Offer, ...]:
    offer = Offer(say("Remove {name}", name=label), do, member, say("Remove"))
    return (offer,) if now.may_act else ()
