import pytest
from sopel.formatting import plain


@pytest.mark.parametrize("game", ["uno", "blackjack", "poker"])
def test_a_game_that_is_off_answers_only_to_on_even_after_a_restart(chat, game):
    chat.say("alice", f"!{game} off").refusal_for("alice")
    chat.say("op", f"!{game} off")
    chat.restart()
    for words in ("", "help", "top", "off", "nonsense"):
        assert not chat.say("op", f"!{game} {words}")
    assert "opens" in chat.say("alice", f"!{game}", "#other").text
    chat.say("alice", f"!{game} on").refusal_for("alice")
    assert "opens" in chat.script(f"owner !{game} on", f"alice !{game}").text


def test_casino_off_silences_everything(chat):
    chat.script("bob hello", "op !casino off")
    for text in (
        "!uno",
        "!ujoin",
        "!start bob",
        "!poker",
        "!utop",
        "!unocmds",
        "!chips",
        "!casino",
    ):
        assert not chat.say("alice", text)
    assert "opens" in chat.script("op !casino on", "alice !poker").text


def test_the_current_hand_finishes_after_off(chat):
    dealt = chat.script("alice !uno", "bob jo", "alice !start")
    assert "after this hand" in chat.say("op", "!uno off").text
    assert " wins" in chat.play_out(dealt).text
    assert not chat.say("alice", "!uno")


@pytest.mark.parametrize("words", ["uno 50", "uno slow 50", "holdem 500", "tournament uno 50"])
@pytest.mark.parametrize("then", ["op hello", "alice !start", "erin !join"])
def test_off_closes_a_lobby_and_refunds_it(chat, words, then):
    chat.script(f"alice !{words}", "bob !join", "carol !join", "dave !join")
    assert "after this hand" not in chat.say("op", "!casino off").text
    said = chat.script(then).text + chat.wait(2).text
    assert said.count("switched off, so the table closes") == 1
    assert "Turn:" not in said
    assert "erin joins" not in said
    chat.say("op", "!casino on")
    assert "No table is open" in chat.say("op", "!tables").text
    assert chat.chips("alice") == chat.chips("dave") == 1000


def test_channels_limits_the_casino_to_a_list(open_chat):
    chat = open_chat(channels='"#Games"')
    assert not chat.script("alice !uno", "op !casino on", "alice !uno")
    assert chat.say("alice", "!uno", "#games")


def test_a_setting_holds_for_one_channel_from_the_next_game_on(chat):
    chat.script("alice !uno", "op !casino set hand_size 3", "bob jo", "alice !start")
    assert len(chat.table().state.seats[1].hand) >= 7
    chat.say("op", "!stop")
    chat.restart()
    assert "hand_size 3*" in chat.say("alice", "!casino rules").text
    assert "hand_size 7" in chat.say("alice", "!casino rules", "#other").text
    chat.script("alice !uno", "bob jo", "alice !start")
    assert len(chat.table().state.seats[1].hand) == 3
    assert "hand_size 7," in chat.script("op !casino unset hand_size", "op !casino rules").text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("alice !casino set hand_size 3", "Only an operator"),
        ("op !casino set hand_size 11", "hand_size takes a whole number from 1 to 10"),
        ("op !casino set hand_size", "hand_size takes"),
        ("op !casino set handsize 3", "Did you mean hand_size"),
        ("op !casino set admins op", "not a setting that a channel can change"),
        ("op !casino set join_seconds 0", "from 1"),
        ("op !casino set min_bet 6000", "no more than max_bet"),
        ("op !casino set", "<name> <value>"),
    ],
)
def test_a_bad_setting_is_refused_with_the_reason(chat, line, reason):
    before = chat.say("op", "!casino rules").text
    assert "hand_size 7" in before
    assert reason in chat.script(line).refusal_for(line.split()[0])
    assert chat.say("op", "!casino rules").text == before


def test_colour_only_decorates(chat):
    coloured = chat.script("alice !uno", "bob jo", "alice !start")
    chat.script("op !stop", "op !casino set color no")
    chat.seeds = iter([0])
    bare = chat.script("alice !uno", "bob jo", "alice !start")
    assert {line.target for line in coloured} == {"#cards", "alice", "bob"}
    assert all("\x03" in line.raw for line in coloured)
    assert [line.raw for line in bare] == [plain(line.raw) for line in coloured]


def test_casino_me_changes_only_ones_own_lines_and_lasts(chat):
    chat.say("bob", "!casino me colour off, words on, message")
    chat.restart()
    said = chat.script("alice !uno", "bob jo", "alice !start")
    (his,), (hers,) = said.to("bob"), said.to("alice")
    assert (his.command, hers.command) == ("PRIVMSG", "NOTICE")
    assert "[" not in his.text
    assert "\x03" not in his.raw
    assert "\x03" in hers.raw
    assert chat.script("bob !casino me notice", "bob ca")[0].command == "NOTICE"


def test_hints_are_private_and_off_by_setting_or_with_a_pot(chat):
    assert "!" in chat.script("a !poker", "a !deal", "a !start", "a !hint").refusal_for("a")
    pot = chat.script("op !stop", "a !poker 20", "a !deal", "b !deal", "a !start", "a !hint")
    assert "each other's chips" in pot.refusal_for("a")
    chat.script("op !stop", "op !casino set hints no", "a !poker", "a !deal", "a !start")
    assert "Hints are off" in chat.say("a", "!hint").refusal_for("a")


def test_help_is_short(chat):
    assert len(chat.say("alice", "!casino")) == 2
    for text in ("!unocmds", "!blackjack help", "!poker help", "!poker help keep"):
        assert 1 <= len(chat.say("alice", text)) <= 3
    assert chat.say("alice", "!blackjack version").text.startswith("sopel-casino 2.")


def test_scores_in_private_need_a_shared_channel(chat):
    chat.play_out(chat.script("alice !uno", "bob jo", "alice !start"))
    public = chat.say("alice", "!utop alltime").text
    assert "1. " in public
    assert chat.say("alice", "!utop #CARDS alltime", "Casino").refusal_for("alice") == public
    chat.join("bob", "#secret")
    for words in ("", "#secret", "#nowhere"):
        assert "Name a channel" in chat.say("alice", f"!utop {words}", "Casino").text


def test_the_web_page_is_kept_only_where_an_operator_asked(open_chat, tmp_path):
    chat = open_chat(web_dir="www", web_url="https://example.org/casino/")
    (unlinked,) = chat.say("alice", "!utop")
    assert "example.org" not in unlinked.text
    chat.say("op", "!casino set web on")
    for channel in ("#cards", "#other"):
        chat.play_out(chat.script("zed !uno", "bob jo", "zed !start", channel=channel), channel)
    link = chat.say("alice", "!utop").text
    chat.restart()
    (page,) = (tmp_path / "www").glob("*.html")
    assert f"https://example.org/casino/{page.name}" in link
    assert "zed" in page.read_text()
    chat.say("op", "!casino set web off")
    chat.restart()
    assert not page.exists()


def test_the_rules_keep_their_labels(chat):
    rules = chat.say("alice", "!casino rules").text
    for label in ("UNO (classic rules): ", "\nBlackjack: ", "| Hold'em: ", "\nEvery game: "):
        assert label in rules
    assert "| A hold'em tournament: " in chat.say("alice", "!casino rules tournament").text


@pytest.mark.parametrize(
    "lines",
    [
        ["!uno 50 60"],
        ["!uno 50, 60"],
        ["!uno 50 stack 60"],
        ["!uno all in, 60"],
        ["!uno 50 half"],
        ["!uno quick classic"],
        ["!uno to 100 to 200"],
        ["!poker 1 000"],
        ["!blackjack duel 50 60"],
        ["!holdem 500 600"],
        ["!holdem 5/10 10/20"],
        ["!holdem tournament 50 60"],
        ["!blackjack", "!join 50 60"],
        ["!blackjack", "!bet 50 60"],
        ["!blackjack", "!auto 5 6"],
        ["!poker 50", "!deal 50 60"],
        ["!uno", "!aijoin 2 3"],
        ["!uno", "!aijoin simple 2 expert"],
    ],
    ids=lambda lines: lines[-1],
)
def test_two_answers_to_one_question_are_refused(chat, lines):
    *earlier, last = lines
    for line in earlier:
        chat.say("alice", line)
    before = chat.table()
    assert "only one of them" in chat.say("alice", last).refusal_for("alice")
    assert chat.table() == before
