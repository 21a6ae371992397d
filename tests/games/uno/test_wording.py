import random
import re

import pytest

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import ENGLISH, Voice
from sopel_casino.core.text import Ink, plain, spans
from sopel_casino.games.game import Entrant
from sopel_casino.games.uno.cards import DECK
from sopel_casino.games.uno.rules import PRESETS, IllegalUnoMove, UnoFault
from tests.games.reading import english, read
from tests.games.uno.support import ALICE, BOB, CAROL, NAMES, UNO, Table, reply_to


def test_a_turn_is_one_public_line_and_the_next_players_hand():
    table = Table.holding("rs b1 b2", "g1", "w b9 gs r7 r2").type(ALICE, "pl rs")
    news, hand = table.says
    assert english(news.text) == "alice plays [RS]. bob is skipped."
    assert english(news.prompt) == "Turn: carol (5 cards)"
    assert (hand.seat, hand.kind) == (CAROL, Kind.TURN_HAND)
    assert read(hand) == (
        "Your cards: [R2] [R7] · [GS] · [B9] · [W] | Top: [RS] | Playable: r2 r7 gs w"
    )


@pytest.mark.parametrize(
    ("card", "effect"),
    [
        ("rr", "[RR]. Play reverses"),
        ("rs", "[RS]. bob is skipped"),
        ("rd", "[RD]. bob takes 2 cards"),
    ],
)
def test_a_call_of_uno_leads_its_line(card, effect):
    table = Table.holding(f"{card} b1", "g1", "g2").type(ALICE, f"pl {card}")
    assert table.public.startswith(f"UNO! alice plays {effect}. | Turn:")


def test_a_computers_call_begins_a_line_of_its_own():
    table = Table.holding("r1 b1 b2", "r5 g2", computer=BOB).type(ALICE, "pl r1")
    assert [read(say) for say in table.says if say.seat is None] == [
        "alice plays [R1].",
        "UNO! bob plays [R5]. | Turn: alice (2 cards)",
    ]


def test_the_top_card_is_named_only_where_the_line_has_not_shown_it():
    table = Table.holding("b1 b2", "g1", deck="g6").type(ALICE, "dr").type(ALICE, "pa")
    assert table.public == "alice draws. | Top: [R9] | Turn: bob (1 card)"


def test_the_next_players_nick_is_bold():
    table = Table.holding("r1 b1 b2", "g1").type(ALICE, "pl r1")
    prompt = spans(ENGLISH.say(table.says[0].prompt))
    assert [span.shown for span in prompt if span.ink is Ink.BOLD] == ["bob"]


def test_a_result_only_counts_what_the_losers_held_if_that_would_bury_it():
    held = " ".join(f"{colour}{number}" for colour in "gbygby" for number in range(1, 8))
    table = Table.holding("r1", held, "y9").type(ALICE, "pl r1")
    assert table.public.endswith("bonus)! | Left: bob 42 cards, carol 1 card")


def test_a_draw_is_private_until_the_turn_ends():
    table = Table.holding("b1 b2", "g1", deck="r6").type(ALICE, "dr")
    assert (table.public, table.heard(ALICE)) == (
        "",
        "You drew [R6]. | Playable: r6, or pa to pass",
    )
    assert table.type(ALICE, "pl r6").public.startswith("alice draws and plays [R6].")


def test_the_computers_moves_share_the_line_before():
    table = Table.holding("r1 b1 b2", "rs r5 g2 g3", computer=BOB).type(ALICE, "pl r1")
    assert [say.seat for say in table.says] == [None, ALICE]
    assert table.public.startswith("alice plays [R1]. bob plays")


def test_a_screen_reader_hears_each_card_once():
    table = Table.holding("wd b1 b2", "g1", "y1").type(ALICE, "pl wd blue")
    spoken = "".join(span.spoken for span in spans(ENGLISH.say(table.says[0].text)))
    assert spoken.startswith("alice plays wild draw four blue. bob takes 4 ")


def test_a_hand_of_sixty_is_shown_in_full():
    table = Table.holding(" ".join(map(str, DECK[:60])), "y1", top="y9")
    hand = read(table.ask("hand", ALICE)[0]).partition("|")[0]
    assert re.findall(r"\[(\w+)\]", hand) == [str(card) for card in DECK[:60]]


@pytest.mark.parametrize(
    ("verb", "answer"),
    [
        ("top", "Top: [W] blue"),
        ("card", "Top: [W] blue"),
        ("turn", "Turn: bob (4 cards)"),
        ("status", "Top: [W] blue | Turn: bob (4 cards)"),
        ("order", "Order of play: bob, alice, carol"),
        ("count", "Cards held: bob 4, alice 1, carol 1 | Deck: 97"),
        (
            "stats",
            "This game: played 4, drawn 3, passes 1, skips and reverses 1, draw cards 1, wilds 1",
        ),
    ],
)
def test_public_answers(verb, answer):
    table = Table.holding("rd r1 r2", "g1", "rr w y1", deck="b1 b2 b3")
    table.type(ALICE, "pl rd").type(CAROL, "pl rr").type(BOB, "dr", "pa")
    table.type(ALICE, "pl r1").type(CAROL, "pl w blue")
    (say,) = table.ask(verb)
    assert (say.seat, read(say).replace("\u200b", "")) == (None, answer)


def test_a_hand_goes_only_to_its_seat():
    table = Table.holding("r1 b1", "g1 w")
    assert table.ask("hand") == []
    (say,) = table.ask("hand", BOB)
    assert (say.seat, say.kind) == (BOB, Kind.HAND)
    assert read(say) == "Your cards: [G1] · [W] | Top: [R9]"


def test_a_recap_has_the_prompt_and_each_persons_hand():
    table = Table.holding("r1 b1", "g1", "y1", deck="b5", computer=CAROL).type(ALICE, "dr")
    prompt, *hands = table.told(UNO.recap(table.state))
    assert read(prompt) == "Top: [R9] | Turn: alice (3 cards)"
    assert [hand.seat for hand in hands] == [ALICE, BOB]
    assert read(hands[0]).endswith("Playable: r1, or pa to pass")


def test_commands_are_spelled_with_the_prefix():
    table = Table.holding("wd b1 b2", "g1", preset="official").type(ALICE, "pl wd b")
    assert Voice(".").say(table.told(UNO.recap(table.state))[1].text).endswith(".challenge")


def play_by_reading(preset, seed):
    """Three players who see only the lines. Returns how many lines and turns it took."""
    rng = random.Random(seed)
    table = Table.dealt([Entrant()] * 3, preset, key=bytes([seed]))
    lines, turns, private = 0, 0, {}
    while True:
        lines += len(table.says)
        if re.search(r"\bwins\b", table.public):
            return lines, turns
        private |= {say.seat: read(say) for say in table.says}
        if named := re.search(r"Turn: (\w+)", table.public):
            seat = NAMES.index(named[1])
        typed = reply_to(private[seat], rng)
        turns += typed.startswith(("pl", "pa"))
        table.type(seat, typed)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_lines_are_enough_to_finish_a_game(preset):
    assert all(play_by_reading(preset, seed)[1] >= 4 for seed in range(10))


def test_a_classic_game_takes_few_lines():
    lines, turns = zip(*(play_by_reading("classic", seed) for seed in range(100)), strict=True)
    assert sum(lines) / sum(turns) <= 2.4


def test_a_penalty_that_no_card_caused_is_a_sentence_of_its_own():
    table = Table.holding("r1 b1", "g1", "g2", preset="official").type(ALICE, "pl r1")
    assert table.type(CAROL, "!challenge").public.startswith(
        "carol catches alice not calling UNO. alice takes 2 cards."
    )


def test_a_player_who_went_out_is_told_that_the_game_goes_on():
    table = Table.holding("r1", "g1", "g2", play_on=True).type(ALICE, "pl r1")
    assert table.why_not(ALICE, "dr").startswith("You have gone out.")


@pytest.mark.parametrize(
    ("seat", "typed", "why"),
    [
        (ALICE, "pl b1", "[B1] does not go on [R9]. | Playable: r1"),
        (ALICE, "pl r2", "You do not hold [R2]"),
        (ALICE, "pl w blue", "You do not hold [W]"),
        (ALICE, "pl wd blue", "while you hold a red card"),
        (ALICE, "pa", "Draw with dr"),
        (ALICE, "co b", "when you play a wild"),
        (ALICE, "!challenge", "nothing for you to challenge"),
        (BOB, "pl g1", "not your turn: wait for alice"),
        (ALICE, "pl b44", '"b44" is not a card. Type it like pl b4'),
        (ALICE, "pl", "Which card? Type it like pl b4"),
        (ALICE, "co black", '"black" is not a colour. Type co r'),
    ],
)
def test_a_wrong_move_says_why(seat, typed, why):
    assert why in Table.holding("r1 b1 wd", "g1").why_not(seat, typed)


def test_every_fault_has_a_reason():
    table = Table.holding("r1 b1", "g1")
    reasons = {
        english(UNO.wording.explain(table.state, ALICE, IllegalUnoMove(fault), table.scene))
        for fault in UnoFault
    }
    assert len(reasons) == len(UnoFault)


def test_a_challenge_that_came_too_late_says_what_is_left():
    table = Table.holding("wd b1", "g1", preset="official").type(ALICE, "pl wd b", "uno")
    assert table.why_not(BOB, "!challenge").endswith("type !challenge again in a moment.")


def test_a_warning_says_what_a_timeout_costs():
    warning = Table.holding("w b1", "g1").type(ALICE, "pl w").wait.warning
    assert english(UNO.wording.warn(warning)).endswith("or I pick one for you.")


def test_a_wild_without_a_colour_asks_plainly_for_one():
    table = Table.holding("w b1 b2", "g1").type(ALICE, "pl w")
    line = Voice().say(table.told(UNO.recap(table.state))[1].text)
    assert "Pick a colour: type red, green, blue or yellow." in plain(line)
    assert "Playable" not in line
