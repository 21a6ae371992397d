"""Whatever the order of writes and answers, a receipt can be trusted."""

from hypothesis import example, given
from hypothesis import strategies as st

from sopel_casino.core.messages import Fate, Message
from tests.irc.delivery.simulation import ALICE, BOB, CAROL, CHANNEL, Wire

TARGET_LIMITS = ("707", "439 Please wait 120 seconds.")
# Unlike each other, because an echo is matched to the most similar line.
TEXTS = [letter * 20 for letter in "ABCDEFGH"]


@given(
    link=st.sampled_from(["echo", "echo before the error", "no echo", "bouncer"]),
    rate=st.sampled_from([1, 1000]),
    is_voiced=st.booleans(),
    errors=st.tuples(*[st.sampled_from([None, "486", "716", *TARGET_LIMITS])] * 3),
    lines=st.lists(
        st.tuples(st.sampled_from([None, ALICE, BOB, CAROL]), st.sampled_from([0, 0.05, 1])),
        min_size=2,
        max_size=len(TEXTS),
    ),
)
@example("no echo", 1000, True, (TARGET_LIMITS[1],) * 3, [(ALICE, 0), (BOB, 0)])
@example(
    "echo before the error", 1, True, ("707", "716", None), [(ALICE, 0), (BOB, 0.05), (BOB, 0)]
)
def test_every_line_is_settled_and_only_one_that_arrived_is_accepted(
    link, rate, is_voiced, errors, lines
):
    wire = Wire(has_echo=link.startswith("echo"), rate=rate, burst=1, is_bounced=link == "bouncer")
    wire.echoes_first, wire.writes_between_answers = link == "echo before the error", True
    wire.whispers_through = CHANNEL if is_voiced else None
    error_for = dict(zip(wire.nicks.values(), errors, strict=True))

    def refusal(verb, target, text):
        error = error_for.get(target)
        return None if verb.startswith("C") and error in TARGET_LIMITS else error

    wire.refusal = refusal
    sent = []
    for text, (reader, pause) in zip(TEXTS, lines, strict=False):
        sent.append((text, reader, wire.announce(Message(text, reader))[0]))
        wire.run(pause)
    wire.run(40)

    for text, reader, receipt in sent:
        has_arrived = any(text in line for *_, line in wire.delivered)
        assert receipt.fate in ((Fate.ACCEPTED, Fate.REFUSED) if has_arrived else (Fate.REFUSED,))
        if not reader or (is_voiced and not refusal("CNOTICE", wire.nicks[reader], text)):
            assert receipt.fate is Fate.ACCEPTED
