"""Offers a seat to another device, and withdraws the offer. `moving` has the device's side."""

from dataclasses import replace

from parlor_client.play.identity import new_private_key, with_new_seed
from parlor_client.play.session import Session
from parlor_client.table.log.entries import HandOver
from parlor_client.table.sync.replica import heir_key_for


def offer_seat(session: Session) -> None:
    """Makes the key of a hand-over link, unless one is open."""
    platform, table = session.platform, session.table
    if session.ticket.room and table.seat is not None and not table.replica.has_offered_seat:
        session.ticket = replace(session.ticket, heir_key=new_private_key(platform.random))
        private_key = heir_key_for(session.ticket.heir_key, table.me)
        session.act(HandOver(table.seat, platform.crypto.public_key(private_key)))


def withdraw_seat(session: Session) -> None:
    """The link has our seeds, so our next secrets come from a new one."""
    table = session.table
    if table.seat is not None and table.replica.has_offered_seat:
        seeds = with_new_seed(session.ticket.seeds, session.platform.random)
        session.ticket, table.secrets.seeds = replace(session.ticket, seeds=seeds), seeds
        session.act(HandOver(table.seat, ""))
