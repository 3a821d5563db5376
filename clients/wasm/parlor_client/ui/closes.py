"""Why a relay has closed our socket, in a player's words."""

from parlor_client.play.link import OLD_RELAY
from parlor_client.words import say
from parlor_protocol.closes import Close


def explain_close(code: int | None) -> str | None:
    reasons: dict[int | None, str] = {
        Close.RELAY_FULL: say("The server is full. Trying again…"),
        Close.TOO_MANY_SOCKETS: say(
            "Too many players are connected from your network. Trying again…"
        ),
        Close.TOO_MANY_ROOMS: say(
            "Too many rooms were made from your network just now. Trying again…"
        ),
        Close.TOO_MANY_FAILED_JOINS: say(
            "Too many wrong names were tried from your network. Trying again…"
        ),
        Close.TOO_FAST: say("This page sent too much at once. Trying again…"),
        OLD_RELAY: say(
            "The game server is older than this page. Trying again… "
            "If this lasts, tell whoever runs the site."
        ),
        Close.REPLACED: say("This game is now open in another tab."),
        Close.ROOM_CLOSED: say("Everybody has left this room."),
        Close.ROOM_MISSING: say("Nobody is in this room just now. It opens when a player is back."),
        Close.ROOM_FULL: say("This room is full."),
        Close.BAD_NAME: say("The server does not accept that room name."),
        Close.BAD_VERSION: say(
            "The pages in this room are of different releases. Reload, and ask the others to."
        ),
        Close.BAD_ORIGIN: say(
            "The server does not accept players from this site. Tell whoever runs it."
        ),
    }
    return reasons.get(code)
