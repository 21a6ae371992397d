import re
from collections import Counter

import pytest

from sopel_casino.cli.main import main
from sopel_casino.games.fairness import below, numbers, shuffled
from tests.support import fairness_manual

CARD = r"\[([^\]?]+)\]"


def play(chat, game):
    """Returns the hash shown in the lobby, the deal's lines and the proof's words."""
    chat.script(
        f"al[ic]e !{game}", "al[ic]e !join", "bob !join", "bob !cut b'$(x)é", "eve !cut two"
    )
    promised = re.search("[0-9a-f]{64}", chat.say("eve", "!fair").text)[0]
    seed = chat.table().round.seed
    dealt = chat.say("bob", "!start")
    assert promised in chat.say("eve", "!fair").text
    chat.play_out(dealt)
    assert seed not in chat.heard.text
    chat.restart()
    return promised, dealt, chat.say("eve", "!fair").text.partition("sopel-casino ")[2].split()


@pytest.mark.parametrize("game", ["uno", "blackjack", "poker"])
def test_verify_and_the_manual_both_give_the_cards_that_were_dealt(chat, capsys, game):
    promised, dealt, words = play(chat, game)
    assert main(words) == 0
    printed = capsys.readouterr().out
    deck = re.findall(CARD, printed)
    assert promised in printed
    assert deck == fairness_manual.deck(words[1:])
    assert all(re.fullmatch(r"[\w%+]+", word, re.A) for word in words), "safe in a shell"

    shown = re.findall(CARD, dealt.public.text.replace("al[ic]e", ""))
    if game == "uno":
        bob = re.findall(CARD, dealt.to("bob").text.split("|")[0])
        assert Counter(bob) == Counter(deck[1:14:2])
        assert shown[0] == deck[14]
    elif game == "blackjack":
        assert shown[:5] == deck[:5]
    else:
        assert (Counter(shown[:5]), Counter(shown[5:10])) == (
            Counter(deck[:5]),
            Counter(deck[5:10]),
        )


def test_any_one_altered_character_fails(chat, capsys):
    _, _, (verify, *words) = play(chat, "poker")
    line = " ".join(words)
    for place, character in enumerate(line):
        for other in {"1" if character == "0" else "0", character.swapcase()} - {character}:
            assert main([verify, *(line[:place] + other + line[place + 1 :]).split()]) == 1
    assert not capsys.readouterr().out


def test_the_players_and_the_cuts_change_the_shuffle(chat):
    def first_hand(*lobby):
        chat.seeds = iter([7])
        dealt = chat.script("alice !poker", "alice !deal", *lobby, "alice !start")
        chat.say("op", "!stop")
        return dealt[0].text

    assert first_hand("bob !deal") == first_hand("bob !deal")
    lobbies = (
        ["bob !deal"],
        ["rob !deal"],
        ["bob !deal", "bob !cut a"],
        ["bob !deal", "bob !cut b"],
    )
    assert len({first_hand(*lobby) for lobby in lobbies}) == 4


def test_a_cut_after_the_deal_is_refused_and_fair_last_shows_the_game_before(chat):
    chat.script("alice !uno", "alice !start")
    seed = chat.table().round.seed
    chat.say("alice", "!cut late").refusal_for("alice")
    (too_early,) = chat.say("alice", "!fair last")
    assert seed not in too_early.text
    assert seed in chat.script("alice !stop", "alice !uno", "alice !fair last").text


def swap_with_any_place(cards, key):
    """The classic mistake."""
    deck, stream = list(cards), numbers(key, "deck")
    for place in range(len(deck)):
        pick = below(len(deck), stream)
        deck[place], deck[pick] = deck[pick], deck[place]
    return deck


@pytest.mark.parametrize(("shuffle", "is_fair"), [(shuffled, True), (swap_with_any_place, False)])
def test_chi_square_of_card_against_position(shuffle, is_fair):
    size, rounds = 52, 5200
    seen = Counter(
        cell for n in range(rounds) for cell in enumerate(shuffle(range(size), b"key %d" % n))
    )
    expected = rounds / size
    squares = sum((seen[p, c] - expected) ** 2 / expected for p in range(size) for c in range(size))
    # Each round fills a whole permutation, which scales the statistic by size / (size - 1).
    statistic, freedom = squares * (size - 1) / size, (size - 1) ** 2
    assert (abs(statistic - freedom) < 3.29 * (2 * freedom) ** 0.5) == is_fair


def test_numbers_that_would_bias_a_pick_are_passed_over():
    assert below(3, iter([2**32 - 1, 2**32 - 2])) == (2**32 - 2) % 3
