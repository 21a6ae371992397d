"""On your turn an attempt at a move is made, or you are told what would work."""

import pytest
import sqlalchemy as sa

from tests.irc.test_other_bots import OFFLINE_PLUGINS
from tests.irc.test_words import OPENINGS, deal
from tests.support.chat import CHANNEL
from tests.support.languages import source_messages


def same_answers(open_chat, game, text, command, target=CHANNEL, language="en"):
    answers = []
    for name, line in (("one", text), ("other", command)):
        chat = open_chat(name=name, language=language)
        answers.append(chat.say(deal(chat, game)[0], line, target).text)
    return answers[0] == answers[1] != ""


@pytest.mark.parametrize(
    "line",
    [
        "{0}",
        "[{2}]",
        "{1}",
        "!{0}",
        ".{0}",
        "{2}!",
        "Casino: {0}",
        "!p {0}",
        "!uno play {1}",
        "!uno {0}",
        ".uno pl {0} take that",
        "I play {1}",
        "Casino, pl {0}",
        "ok {0}",
    ],
)
def test_a_card_is_played_as_the_prompt_shows_it(chat, line):
    hands = chat.script(*OPENINGS["uno"])
    mover = chat.awaited()
    card = hands.to(mover).text.partition("Playable: ")[2].split()[0]
    colour = {"r": "red", "g": "green", "b": "blue", "y": "yellow"}[card[0]]
    said = chat.say(mover, line.format(card, f"{colour} {card[1]}", card.upper()))
    assert f"{mover} plays [{card.upper()}]" in said.text


@pytest.mark.parametrize(
    ("game", "text", "command"),
    [
        *(("uno", text, "!draw") for text in ("Casino: dr", "@casino draw", "!uno draw", "I draw")),
        ("uno", "b 0", "!play b0"),
        ("uno", "r 0", "!play r0"),
        ("uno", "play skip", "!play skip"),
        *(("blackjack", text, "!hit") for text in ("hit me", "Card, please!", "!blackjack hit")),
        *(("blackjack", text, "!stand") for text in ("stay", "!stay", "enough", "I\u2019ll stick")),
        ("blackjack", "double down", "!double"),
        ("blackjack", "Casino: surrender", "!surrender"),
        ("poker", "discard 4 5", "!draw 45"),
        ("poker", "draw45", "!draw 45"),
        ("poker", "stand pat", "!keep"),
        ("poker", "hold 1 2", "!keep 12"),
        *(("holdem", text, "!allin") for text in ("!all in", "!all-in", "Casino: all in")),
        ("holdem", "5 to call", "!call"),
        ("uno", "casino dr", "!draw"),
        ("holdem", "I fold", "!fold"),
        ("holdem", "call 5", "!call"),
        ("holdem", "raise to 20 or more", "!raise 20"),
        ("holdem", "I raise to 40", "!raise 40"),
        ("holdem", "!raise40", "!raise 40"),
    ],
)
def test_a_move_by_another_name_is_made(open_chat, game, text, command):
    assert same_answers(open_chat, game, text, command)


def test_also_in_private(open_chat):
    assert same_answers(open_chat, "blackjack", "hit me", "!hit", "Casino")


LOST = "help; ?; ???; Help!; how do I play?; !help; Casino: help; Casino: what is this"


@pytest.mark.parametrize(
    ("game", "lines", "advice"),
    [
        ("uno", "!paly g4; !put g6; skip; +2; draw 4; g44; gren 4; wb; fold; hit me", "dr to draw"),
        ("blackjack", "!hti; !sta; pass; check; I fold", "!enough"),
        ("duel", "!hti; pass", "!enough"),
        ("poker", "!flod; 4 5; swap; draw; [K♠] [2♦]; check", "!keep"),
        (
            "holdem",
            "!flod; raise; 50; r40; c please; pass; !all in now",
            "!call to pay 5",
        ),
    ],
)
def test_what_only_comes_near_is_told_what_would_work(chat, game, lines, advice):
    mover, other = deal(chat, game)
    before = chat.table()
    for text in f"{LOST}; {lines}".split("; "):
        assert advice in chat.say(mover, text).to(mover).text, text
        if not text.endswith(("!help", ": help")):
            assert not chat.say(other, text) + chat.say("eve", text), text
    assert chat.table() == before


@pytest.mark.parametrize(
    ("game", "text", "command"),
    [
        ("holdem", "all in", "!allin"),
        ("holdem", "I'm all-in!", "!allin"),
        ("blackjack", "surrender", "!surrender"),
        ("uno", "challenge", "!challenge"),
        *(("holdem", text, "!leave") for text in ("leave", "I'm done", "!exit")),
        ("uno", "!uno stop", "!stop"),
    ],
)
def test_a_costly_move_needs_its_prefix(chat, game, text, command):
    mover, _ = deal(chat, game)
    assert chat.say(mover, text).refusal_for(mover) == f"If you mean it, type {command}."


def test_the_games_name_calls_uno_only_by_itself(chat):
    mover, _ = deal(chat, "uno")
    call = chat.say(mover, "!call").text
    assert chat.say(mover, "!uno").text == call != chat.say(mover, "!uno end").text != ""


def test_a_player_who_types_start_is_not_invited(chat):
    mover, _ = deal(chat, "holdem")
    assert "jo" not in chat.say(mover, "!start").refusal_for(mover)


def test_out_of_turn_a_card_is_chat_unless_it_has_a_prefix(chat):
    _, other = deal(chat, "uno")
    assert not chat.say(other, "g4") + chat.say("eve", "g4") + chat.say("eve", "!g4")
    assert "not your turn" in chat.say(other, "!g4").refusal_for(other)


def test_pokers_cards_can_be_named_as_they_are_shown(chat):
    mover, _ = deal(chat, "poker")
    table = chat.table()
    cards = table.state.seats[table.waiting().seats[0]].cards
    stranger = next(card for card in ("2♠", "3♠", "4♠", "5♠", "6♠", "7♠") if card not in cards)
    assert f"not hold [{stranger}]" in chat.say(mover, f"!draw {stranger}").refusal_for(mover)
    after = chat.say(mover, f"draw [{cards[0]}] [{cards[2]}]").text.partition("(took 2)")[0]
    assert [card in after.rpartition(f"{mover}:")[2] for card in cards] == [0, 1, 0, 1, 1]


@pytest.mark.parametrize(
    ("game", "text", "command"),
    [
        ("uno", "grün 0", "!play g0"),
        ("blackjack", "Noch eine, bitte!", "!hit"),
        ("blackjack", "hit me", "!hit"),
        ("holdem", "ich erhohe auf 40", "!raise 40"),
        ("holdem", "auf 40 erhöhen", "!raise 40"),
        ("holdem", "Hilfe?", "help"),
    ],
)
def test_the_channels_language_has_sayings_of_its_own(
    own_languages, open_chat, game, text, command
):
    starts = {
        "hit,": "noch eine",
        "raise,": "erhöhe auf, erhöhen",
        "i,": "ich, bitte, auf",
        "help,": "hilfe",
    }
    typed = [english for context, english in source_messages() if context == "typed"]
    german = {one: starts[one.split()[0]] for one in typed if one.split()[0] in starts}
    own_languages.add("de", german | {"green": "grün"})
    assert same_answers(open_chat, game, text, command, language="de")


def test_a_players_chat_costs_no_query_and_no_job(chat, monkeypatch):
    mover, _ = deal(chat, "uno")
    work = []
    chat.now += 3600  # no cache is fresh
    sa.event.listen(chat.engine, "before_cursor_execute", lambda *_: work.append("query"))
    monkeypatch.setattr(chat.runtime.worker, "submit", lambda *_: work.append("job"))
    for text in ("hello there", "lol", "!weather Paris", "green tea", "hit me up", "g4 is a band"):
        chat.say(mover, text)
    assert work == []
    chat.say(mover, "g4")
    assert work == ["job"]


def test_a_move_that_the_owner_has_disabled_has_no_other_names(open_chat):
    chat = open_chat(extra="[#cards]\ndisable_commands = {'casino': ['hit']}\n")
    mover, _ = deal(chat, "blackjack")
    assert not chat.say(mover, "hit me")
    assert chat.say(mover, "stay")


def test_no_new_spelling_is_answered_by_a_built_in_plugin_too(open_chat, monkeypatch):
    enabled = ",".join(["casino", *OFFLINE_PLUGINS])
    chat = open_chat(core={"prefix": "!", "enable": enabled, "flood_max_wait": 0})
    mover, _ = deal(chat, "uno")
    ours, theirs = [], []
    monkeypatch.setattr(chat.runtime, "command", lambda line, *_: ours.append(str(line)))
    call_rule = chat.bot.call_rule

    def note_theirs(rule, bot, trigger):
        if rule.get_plugin_name() in ("casino", "coretasks"):
            call_rule(rule, bot, trigger)
        elif not any(rule.parse("hello")):  # `find` and `tell` listen to every line
            theirs.append(str(trigger))

    monkeypatch.setattr(chat.bot, "call_rule", note_theirs)
    commands = [name for _, found in chat.bot.rules.get_all_commands() for name in found]
    words = [*commands, "help", "h", "commands", "rules", "top", "d 4", "c 4", "g4", "t", "?"]
    words += ["tell bob hi", "ask bob g4", "reload x", "s/a/b/", "help uno"]
    for text in (form.format(word) for word in words for form in ("!{}", "Casino: {}", "{}")):
        chat.say(mover, text)
    for thread in list(chat.bot.running_triggers):
        thread.join()
    assert set(ours) & set(theirs) <= {"!join", "!time"}
    assert {"!help", "Casino: tell bob hi"} <= set(theirs)
    assert {"!rules", "!top", "!g4", "Casino: g4", "help"} <= set(ours)
