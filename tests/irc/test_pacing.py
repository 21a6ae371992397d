from collections import deque

import pytest

from sopel_casino.irc.pacing import PATIENCE, SAFE_INTERVAL, WINDOW, Pacer


def simulate(pacer, server_rate, answers=True, seconds=300):
    """Lines sent per second, and the longest queue at the server, with endless lines to send."""
    queue, sent, longest, credit = deque(), 0, 0, 0.0
    for step in range(seconds * 100):
        now = step / 100
        while not pacer.delay(now):
            pacer.sent(now)
            sent += 1
            queue += filter(None, ["line", pacer.ping_due(now)])
        longest = max(longest, len(queue))
        credit = credit + server_rate / 100 if queue else 0.0
        while queue and credit >= 1:
            credit -= 1
            token = queue.popleft()
            if answers:
                pacer.ponged(token)
    return sent / seconds, longest


@pytest.mark.parametrize("rate", [0.5, 1, 3, 100])
def test_it_runs_at_the_servers_speed_without_piling_up(rate):
    speed, longest = simulate(Pacer(), rate)
    assert speed > 0.75 * rate
    assert longest <= (WINDOW + 1 if rate >= 1 else 2 * WINDOW)


def test_a_server_that_never_answers_gets_the_safe_rate():
    speed, _ = simulate(Pacer(), 100, answers=False)
    assert speed == pytest.approx(1 / SAFE_INTERVAL, rel=0.05)


def test_max_lines_per_second_is_a_ceiling():
    speed, _ = simulate(Pacer(2), 100)
    assert 1.9 < speed <= 2


def test_someone_elses_pong_opens_nothing():
    pacer = Pacer()
    for _ in range(WINDOW):
        pacer.sent(0)
    token = pacer.ping_due(0)
    for other in ("irc.test", "6", token + "x"):
        pacer.ponged(other)
    assert pacer.delay(0) == PATIENCE
    pacer.ponged(token)
    assert pacer.delay(0) == 0
