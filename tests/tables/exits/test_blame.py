"""Nobody is blamed by a guess: the warning, moves in private, and the alibi."""

import pytest

from tests.support.player import Player
from tests.tables.exits.support import chips, mode, staked, verdicts
from tests.tables.moves import BOT
from tests.tables.series.support import finish_hand, skip_ahead

GAMES = ["uno", "uno to 200", "poker", "blackjack duel", "holdem", "holdem tournament"]
SHUT_OUT = {
    "kick": lambda chat: kick(chat, "bob", by="mod"),
    "+b": lambda chat: (mode(chat, "+b *!*@*.example"), chat.quit("bob")),
    "+i": lambda chat: (chat.quit("bob"), mode(chat, "+i")),
    "+k": lambda chat: (mode(chat, "+k secret"), chat.part("bob")),
}


def kick(chat, nick, by="op", reason="out"):
    del chat.members["#cards"][nick]
    return chat.feed(f"{chat.source(by)} KICK #cards {nick} :{reason}")


def until_turn_of(chat, nick):
    while (mover := chat.awaited()) != nick:
        chat.script(f"{mover} dr", f"{mover} pa")


def play_uno(chat, said, sees, writes_to):
    """Everyone answers those of their lines that they see, and otherwise time passes."""
    players = [Player(nick) for nick in chat.seated()]
    for _ in range(2000):
        if not chat.table():
            return
        answers = list(chat.answers(filter(sees, said), players))
        nick, move = answers[-1] if answers else (None, None)
        said = chat.say(nick, move, writes_to(nick)) if nick else skip_ahead(chat, 3)
    raise AssertionError("the game does not end")


@pytest.mark.parametrize("change", ["+b b?b!*@*", "+M"])
def test_a_muted_player_is_warned_and_plays_a_staked_game_to_its_end_in_private(chat, change):
    staked(chat, "bob")
    mode(chat, change)
    until_turn_of(chat, "bob")
    assert not chat.wait(14)
    (warning,) = said = chat.wait(1)
    assert (warning.command, warning.target) == ("PRIVMSG", "bob")
    assert all(part in warning.text for part in ("in private", "Your cards", "Top:", "Playable:"))
    play_uno(chat, said, lambda line: True, lambda nick: BOT if nick == "bob" else "#cards")
    assert "out of time" not in chat.heard.text
    assert sorted(chips(chat, "op", "bob")) == [800, 1200]
    assert sorted(verdicts(chat)) == ["loss", "win"]


def test_a_muted_player_plays_ten_hands_of_holdem_in_private(chat):
    staked(chat, "bob", game="holdem")
    mode(chat, "+b bob!*@*")
    for _ in range(10):
        while not chat.table().is_dealt:
            chat.wait(1)
        while chat.table().is_dealt:
            nick = chat.awaited()
            assert chat.say(nick, "c", BOT if nick == "bob" else "#cards").public
    assert "The table closes" in chat.say("bob", "!leave", BOT).public.text
    assert chat.games_recorded() == 10
    assert sum(chips(chat, "op", "bob")) == 2000


@pytest.mark.parametrize("seed", range(3))
def test_a_player_whom_no_notice_reaches_never_times_out(open_chat, seed):
    chat = open_chat(hand_size=3)
    chat.seeds = iter(range(seed, 99))
    staked(chat, "bob")

    def sees(line):
        return (line.command, line.target) != ("NOTICE", "bob")

    play_uno(chat, chat.heard, sees, lambda nick: "#cards")
    assert "out of time" not in chat.heard.text
    assert "bob draws" in chat.heard.text
    assert sorted(verdicts(chat)) == ["loss", "win"]


@pytest.mark.parametrize(
    ("game", "needed"),
    [
        ("uno", "Playable:"),
        ("poker", "!keep"),
        ("blackjack", "Dealer:"),
        ("blackjack duel", "!enough"),
        ("holdem", "fold"),
    ],
)
def test_the_first_warning_comes_early_with_all_that_a_move_needs(chat, game, needed):
    staked(chat, "bob", game=game)
    mover = chat.awaited()
    assert not chat.wait(14)
    (warning,) = chat.wait(1).to(mover)
    assert warning.command == "PRIVMSG"
    assert all(part in warning.text for part in ("in private", "[", needed)), warning.text


def test_a_refused_warning_makes_the_player_unreachable_and_the_stake_goes_back(chat):
    staked(chat, "bob")
    until_turn_of(chat, "bob")
    chat.refuse("bob", 716, only=lambda line: line.command == "PRIVMSG")
    assert "/accept" in skip_ahead(chat, 21).public.text
    skip_ahead(chat, 66)
    assert chips(chat, "op", "bob") == [1000, 1000]
    assert verdicts(chat) == []


@pytest.mark.parametrize("how", SHUT_OUT)
@pytest.mark.parametrize("game", GAMES)
def test_someone_who_may_be_shut_out_has_the_stake_back_and_nobody_wins(chat, game, how):
    staked(chat, "bob", game=game)
    SHUT_OUT[how](chat)
    assert "bob still cannot play" in skip_ahead(chat, 63).text
    assert chips(chat, "op", "bob") == [1000, 1000]
    assert verdicts(chat) == []


@pytest.mark.parametrize("company", [[], ["carol !join 50"]])
def test_a_bet_against_the_dealer_goes_back_too(chat, company):
    chat.script("bob !blackjack 200", *company, "bob !start")
    kick(chat, "bob")
    assert "that stake goes back" in skip_ahead(chat, 63).text
    said = chat.say("carol", "!stand")
    assert "bob" not in said.text
    assert chat.table() is None
    assert chips(chat, "bob") == [1000]
    assert len(verdicts(chat)) == len(company)


def test_a_kick_does_not_undo_a_bust(chat):
    chat.script("bob !blackjack 200", "carol !join 50", "bob !start")
    while chat.awaited() == "bob":
        said = chat.say("bob", "!hit")
    assert "bust" in said.text
    kick(chat, "bob")
    skip_ahead(chat, 63)
    chat.say("carol", "!stand")
    assert chips(chat, "bob") == [800]


@pytest.mark.parametrize("by", ["op", "ChanServ"])
def test_a_kicks_reason_blames_nobody(chat, by):
    staked(chat, "bob", "carol", "dave")
    kick(chat, "bob", by=by, reason="too slow (carol)")
    skip_ahead(chat, 63)
    assert chat.seated() == ["op", "carol", "dave"][by == "op" :]
    assert (chat.table().pot, *chips(chat, "bob")) == (600, 1000)
    assert chat.record("carol") == (0, 0, 0)


def test_an_alibi_lasts_for_its_deal(chat):
    staked(chat, "bob", game="holdem")
    mode(chat, "+b spammer!*@*")
    finish_hand(chat)
    skip_ahead(chat, 6)
    chat.quit("bob")
    assert "cannot play" not in skip_ahead(chat, 66).text
    assert chat.table() is None


def test_a_kicker_forfeits_against_the_dealer_too(chat):
    chat.script("bob !blackjack 200", "op !join 100", "carol !join 50", "bob !start")
    kick(chat, "bob")
    assert "op has kicked bob, and forfeits" in skip_ahead(chat, 63).text
    assert chips(chat, "op", "bob", "carol") == [900, 1000, 1000]


def test_a_stalled_game_that_is_stopped_is_no_loss_for_someone_kicked(open_chat):
    chat = open_chat(turn_seconds=0)
    chat.script("bob !uno", "carol jo", "bob !start")
    until_turn_of(chat, "bob")
    skip_ahead(chat, 150)
    kick(chat, "bob")
    skip_ahead(chat, 33)
    assert "stops the game" in chat.say("carol", "!stop").text
    assert verdicts(chat) == []


def test_an_excused_player_does_not_get_back_a_stake_that_was_forfeited_before(open_chat):
    chat = open_chat(late_join=True)
    chat.script("alice !uno 50", "bob jo", "carol jo", "alice !start", "bob !leave", "bob !join")
    kick(chat, "bob")
    assert "that stake goes back" in skip_ahead(chat, 70).text
    chat.join("bob")
    assert chat.chips("bob") == 950


def test_a_kicker_loses_a_tournament_only_once(chat):
    chat.script("op !holdem tournament", "bob !join", "carol !join", "dave !join", "op !start")
    for _ in range(4):
        chat.say(chat.awaited(), "!call")
    kick(chat, "bob")
    assert "op has kicked bob" in skip_ahead(chat, 70).text
    while chat.table():
        chat.say(chat.awaited(), "!allin") if chat.table().awaited else skip_ahead(chat, 6)
    assert chat.games_recorded() == 1
