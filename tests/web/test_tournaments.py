"""What a page shows of a tournament."""

from tests.tournaments.support import begin, champion, finish, heats, play_until, tables


def test_the_tournament_s_own_table_promises_no_hand_while_the_heats_play(club):
    club.script("op !casino set web on")
    begin(club.chat, "uno 100", 12)
    assert club.open(watch="cards").table["status"] == "The tournament goes on."


def test_the_winner_is_the_champion_whoever_takes_the_last_hand(open_club):
    club = open_club(hand_size=1)
    for _ in range(8):
        begin(club.chat, "uno", 4)
        lines = finish(club.chat)
        tab = club.pair(nick := champion(lines))
        assert [seat["nick"] for seat in tab.table["seats"] if seat["verdict"] == "win"] == [nick]
        if f"{nick} wins with" not in tab.table["result"]:
            return
    raise AssertionError("the champion must lose a last hand")


def test_whoever_is_knocked_out_is_left_with_the_end_and_not_with_their_heat(club):
    tab = club.pair("ala")
    begin(club.chat, "holdem", 11)
    play_until(club.chat, lambda: not heats(club.chat))
    assert tables(club.chat)
    nick = champion(finish(club.chat))
    club.wait(9)
    assert tab.table["own"] is None
    assert f"{nick} wins the tournament!" in tab.table["result"]
