"""One who has been put out is still an owner to the relay."""

from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import Choose, Move
from parlor_client.table.sync.mail import Delivery
from tests.relay.shared import fill_mailbox
from tests.resilience.stage import invite_of
from tests.support.processes import until
from tests.support.wire import Clients, token


async def test_a_removed_seat_that_fills_the_mailbox_does_not_stop_play_by_letters(stage, relays):
    async def moves_and_sleeps(page, move):
        await until(lambda: page.duty is Duty.MOVE, "the turn")
        page.session.act(Move(page.seat, move))
        await until(lambda: page.session.table.mail.delivery is Delivery.KEPT, "the letter")
        page.session.close()

    ann = stage.create(name := token(), *relays)
    await until(lambda: ann.online, "the room")
    spiteful = stage.join(name, *relays)
    nonce = await until(lambda: spiteful.session and spiteful.session.ticket.room.nonce, "a seat")
    old_link = invite_of(ann)
    ann.session.remove(spiteful.session.ticket.member, for_good=True)
    await until(lambda: invite_of(ann) != old_link, "a new key")
    spiteful.session.close()
    async with Clients() as clients:
        await fill_mailbox(clients, relays[0], nonce)

    ann.session.act(Choose(0, 0, starts=True))
    await moves_and_sleeps(ann, "1")
    bea = stage.join(invite_of(ann), *relays)
    await moves_and_sleeps(bea, "2")
    ann.resume()
    await until(lambda: ann.state.moves == ("1", "2"), "Bea's move")
