"""Three tables in one channel, on real servers."""

import re
from collections import Counter

import pytest

from tests.support.books import audit
from tests.support.live import answer

pytestmark = pytest.mark.server


def deal(live, opener, first, second):
    live.ask(first, opener, f"{first.nick} opens")
    live.ask(second, "!join 50", f"{second.nick} joins")
    live.ask(first, "!start", rf"Turn: [^\n]*{first.nick[:-1]}")


def of_table(client, number, mark=0):
    return "\n".join(re.findall(rf"^\[table {number}\] .*", client.public(mark), re.M))


def test_three_games_through_a_kill_9(live):
    op, *everyone = live.connect("op", "uno1", "uno2", "jack1", "jack2", "draw1", "draw2")
    pairs = {number: everyone[2 * number - 2 : 2 * number] for number in (1, 2, 3)}
    live.seed(1)
    live.configure(core={"admins": "jack1"}, hand_size=3)
    live.start_bot(op)
    for number, game in enumerate(("uno", "blackjack", "poker"), 1):
        deal(live, f"!{game} 50", *pairs[number])
    live.ask(pairs[3][0], "!draw 14", r"\[table 3\] draw1 draws")
    assert live.ask(op, "!tables", "Table 3").count("Table ") == 3

    live.stop_bot(op, kill=True)
    marks = {client: len(client.heard) for client in (op, *everyone)}
    live.start_bot(op)
    live.until(lambda: all("Turn:" in of_table(op, number, marks[op]) for number in pairs))

    # Blackjack ends first, and the others after it.
    for number, pair in ((2, pairs[2]), (3, pairs[3]), (1, pairs[1])):
        for client in pair:
            for line in client.heard[marks[client] :]:
                answer(client, line)
        live.until(lambda n=number: "Type again" in of_table(op, n) + (n == 1) * last(op), pair)
    for number, pair in pairs.items():
        strangers = [client.nick for client in everyone if client not in pair]
        assert not re.search("|".join(strangers), of_table(op, number))
        assert pair[0].nick[:-1] in live.ask(pair[0], "!last", "Last game")
        assert live.ask(pair[1], "!fair", rf"verify .*{pair[1].nick}")
    assert "jack1, jack2" in live.ask(pairs[2][0], "!casino void", "is void")
    audit(live.engine)
    with live.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM casino_stakes").scalar() == 0
    assert "draw1 is in" in live.ask(pairs[3][0], "again", "is in")
    assert "poker for 50 chips" in live.ask(op, "!tables", "Table 3")


def last(client):
    """With the other tables at rest, a line has no mark."""
    return "".join(re.findall(r"^(?!\[).*uno\d wins.*", client.public(), re.M))


@pytest.mark.network
@pytest.mark.timeout(600)
def test_three_tables_share_a_throttled_server(open_live):
    live = open_live("inspircd", throttled=True)
    op, *everyone = live.connect("op", "aa1", "aa2", "bb1", "bb2", "cc1", "cc2")
    live.seed(1)
    live.configure(hand_size=10, draw_to_match="yes")
    live.start_bot_in_turn()
    for first, second in zip(everyone[::2], everyone[1::2], strict=True):
        deal(live, "!uno new 50", first, second)
    live.until(lambda: all("Your cards" in client.text() for client in everyone))
    mark, end = len(op.heard), live.now() + 45
    for client in everyone:
        for line in client.heard:
            answer(client, line)
    live.until(lambda: live.now() > end, playing=everyone)
    turns = Counter(re.findall(r"^\[table (\d)\]", op.public(mark), re.M))
    print("Public lines by table:", turns)
    assert len(turns) == 3
    assert min(turns.values()) >= max(turns.values()) / 2
    assert "out of time" not in op.text()
