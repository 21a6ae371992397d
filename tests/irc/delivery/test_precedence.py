"""Whatever waits for other people, a move's lines are next."""

from itertools import count

import pytest

from sopel_casino.cli.terminal import CHANNEL_PREFIX
from sopel_casino.core.messages import Fate, Kind, Message, Priority
from sopel_casino.irc.delivery.backlog import MOST_BEFORE_A_DEAL
from tests.irc.delivery.simulation import ALICE, BOB, CAROL, CHANNEL, Wire

NUMBERS = count()


def aside(reader=None, priority=Priority.BYSTANDER):
    return Message(f"aside {next(NUMBERS)}", reader, priority=priority)


FLOODS = {
    "replies": lambda wire: wire.courier.reply(CHANNEL, [aside(), aside(CAROL)], wire.now),
    "confirmations": lambda wire: wire.announce(aside(), aside(CAROL)),
    "private replies": lambda wire: wire.courier.reply(None, [aside(CAROL)], wire.now),
    "private tables": lambda wire: wire.announce(aside(CAROL), channel=None),
    "lobbies": lambda wire: wire.announce(
        aside(priority=Priority.LOBBY), channel=f"#{next(NUMBERS) % 5}"
    ),
}


def lines_ahead(wire, send, last, each_step):
    """How many other lines reach their readers first."""
    start = len(wire.delivered)
    send()
    wire.run(12, each_step)
    texts = [CHANNEL_PREFIX.sub("", text) for *_, text in wire.delivered[start:]]
    return sum(text.startswith("aside") for text in texts[: texts.index(last)])


@pytest.mark.parametrize("has_echo", [True, False])
@pytest.mark.parametrize("floods", [*([name] for name in FLOODS), FLOODS], ids="+".join)
def test_one_line_at_most_is_ahead_of_a_move_or_a_players_refusal(floods, has_echo):
    wire = Wire(has_echo, rate=1)

    def flood():
        for name in floods if round(wire.now * 20) % 5 == 0 else ():
            FLOODS[name](wire)

    def move():
        wire.announce("move", Message("hand", ALICE, Kind.TURN_HAND))

    def refusal():
        wire.courier.reply(CHANNEL, [Message("no", BOB, priority=Priority.PLAYER)], wire.now)

    move()
    wire.run(10.5, flood)
    assert lines_ahead(wire, move, "hand", flood) <= 1
    assert lines_ahead(wire, refusal, "no", flood) <= 1
    assert sum("aside" in text for *_, text in wire.delivered) > 10


def test_busy_games_leave_everyone_else_a_share():
    wire = Wire(rate=1)
    wire.announce(*[Message("hand", ALICE)] * 60)
    wire.announce(*[aside(BOB, Priority.LOBBY)] * 30, channel="#lobby")
    wire.courier.reply(CHANNEL, [aside(CAROL)] * 30, wire.now)
    wire.run(50)
    game, lobby, bystanders = (len(wire.texts(nick)) for nick in ("alice", "bob", "carol"))
    assert game >= 2 * (lobby + bystanders)
    assert lobby >= 10
    assert bystanders >= 5


def test_with_no_game_on_replies_get_the_whole_window():
    wire = Wire()
    wire.courier.reply(CHANNEL, [aside()] * 6, wire.now)
    wire.write_all()
    assert len(wire.queue) == 6


def test_bystanders_cannot_use_up_a_channels_flood_limit():
    wire = Wire()
    wire.set_modes(flood_limit=(5, 10))
    wire.announce("deal")
    wire.run(15, lambda: FLOODS["replies"](wire))
    (move,) = wire.announce("move")
    wire.run(0.2)
    assert move.fate is Fate.ACCEPTED
    assert len(wire.texts()) == 4


def test_a_deal_follows_the_last_of_its_lobbys_lines():
    wire = Wire()
    wire.announce(*(Message(str(n), priority=Priority.LOBBY) for n in range(40)))
    wire.announce("deal")
    wire.run(1)
    assert wire.texts() == [*map(str, range(40 - MOST_BEFORE_A_DEAL, 40)), "deal"]


def test_confirmations_neither_push_out_a_move_nor_keep_a_game_from_opening():
    wire = Wire()
    (move,) = wire.announce("move")
    wire.announce(*(aside() for _ in range(200)))
    assert move.fate is Fate.WAITING
    assert not wire.courier.backlog.is_congested(CHANNEL)


def test_an_old_hand_never_follows_the_newer_one_that_passed_it():
    wire = Wire()
    old = Message("old", ALICE, Kind.HAND, priority=Priority.PLAYER)
    wire.courier.reply(CHANNEL, [old], wire.now)
    wire.hand(ALICE, "new")
    wire.run(1)
    assert wire.texts("alice") == ["[#cards] new"]
