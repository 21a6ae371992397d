from sopel_casino.irc.pulse import Pulse


def test_the_link_counts_as_alive_only_just_after_a_pong():
    pings = []
    pulse = Pulse(lambda: pings.append("PING"), sopel_timeout=120)
    assert [pulse.check(now) for now in (100, 101, 102)] == [False] * 3
    assert len(pings) == 1
    pulse.heard(102)
    assert (pulse.check(103), pulse.check(110)) == (True, False)


def test_a_server_that_never_answers_cannot_stop_the_clocks_for_good():
    pulse = Pulse(lambda: None, sopel_timeout=120)
    assert [pulse.check(now) for now in (100, 220, 231, 900)] == [False, False, True, True]
