import threading

import pytest
import sqlalchemy as sa

from sopel_casino.app import catalog
from tests.support.chat import Chat

# Each with its aliases. Owners' configs name them, as in `disable_commands`.
RELEASED_COMMANDS = """
    again aijoin allin auto back bailout bet blackjack/bj call card casino challenge check
    chips/bal/balance colour/co/color count/counts/ct cut daily deal double draw/dr enough/stand
    fair fold games give hand/ca/cards hint hit holdem insure join/jo keep last leave/uquit no
    notify od pass/pa play/pl/use poker pot raise rebuy rich show sitout skip split st stacks
    start stats status stop/end/unostop/ustop surrender turn/tu ujoin uno unocmds/unohelp
    unocolor/unocolors/unocolour/unocolours unofast unogames unohigh unokick unorank unorecords
    unoremove/remove unorow unostats unotop unotop10 unotop3last unowon upause/pause upcard/cd
    uscore ustart ustats utime/ti/time utop uwait
"""


@pytest.fixture
def game(chat):
    chat.script("alice !uno", "bob jo", "alice !start")
    return chat


@pytest.mark.parametrize("prefix", [r"\.", "!", r"[.!]", r"(\.|Casino, )", r"!!?"])
@pytest.mark.parametrize(
    "text", ["!uno", "!UNO  ", "  !uno", "\x02!uno\x02", "\x0304,01!u\x1fno\x0f"]
)
def test_a_command_is_answered_exactly_once(open_chat, prefix, text):
    (line,) = open_chat(core={"prefix": prefix}).say("alice", text)
    assert "opens UNO" in line.text


@pytest.mark.parametrize("text", [".uno quick", ".\x02uno\x02   QUICK lets go"])
def test_the_bots_own_prefix_works_too(chat, text):
    (line,) = chat.say("alice", text)
    assert "quick" in line.text


@pytest.mark.parametrize(("core", "prefix"), [({}, "."), ({"prefix": r"\$"}, "$")])
def test_without_bang_prefix_prompts_use_one_that_works(open_chat, core, prefix):
    chat = open_chat(core=core, bang_prefix="no")
    assert not chat.say("alice", "!uno")
    assert f"or {prefix}start" in chat.say("alice", f"{prefix}uno").text


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("Your cards:", ["ca", "CA ", "\x02ca", "!ca", ".ca", "!cards", "!hand please"]),
        ("Top:", ["cd", "!upcard", "!card", "!status"]),
        ("Turn:", ["tu", "!turn", "!status"]),
        ("alice", ["od", "!od", "ct", "!count"]),
        ("has run", ["ti", "!time", "!utime"]),
        ("played", ["st", "!st"]),
    ],
)
def test_each_spelling_of_a_question(game, expected, spellings):
    for text in spellings:
        (line,) = game.say("bob", text)
        assert expected in line.text


@pytest.mark.parametrize(
    "text",
    [
        "pl b4",
        "!play b4",
        "!use b4",
        "!pl b4",
        "dr",
        "!draw",
        "pa",
        "!pass",
        "co b",
        "!colour blue",
        "!color blue",
        "blue",
        "UNO",
        "uno!",
        "!call",
        "!uno",
        "!challenge",
        "!double",
    ],
)
def test_each_spelling_of_a_move_gets_one_private_line_out_of_turn(game, text):
    waiting = ({"alice", "bob"} - {game.awaited()}).pop()
    before = game.table()
    game.say(waiting, text).refusal_for(waiting)
    assert game.table() == before


@pytest.mark.parametrize(
    "text",
    ["cat food", "dr who", "ca ca", "red wine", "uno momento", "please", "!weather", "jo jo"],
)
def test_chat_is_never_a_move(game, text):
    assert not game.say(game.awaited(), text)
    assert "You drew" in game.say(game.awaited(), "dr").text


def test_anyone_may_ask_without_a_prefix_also_in_the_lobby(chat):
    chat.say("alice", "!uno")
    for nick in ("alice", "eve"):
        assert "open for UNO (classic rules), with alice" in chat.say(nick, "od").text
    chat.script("bob jo", "alice !start")
    for text in ("ct", "od", "cd", "tu", "st", "ti"):
        assert chat.say("eve", text).text == chat.say("bob", text).text != ""


def test_bare_moves_count_only_from_seated_players_of_uno(game):
    for text in ("ca", "dr", "pl b4", "red", "UNO"):
        assert not game.say("eve", text)
    assert "Your cards" in game.say("alice", "ca").text
    game.script("op !stop", "alice !poker", "alice !deal", "alice !start")
    assert not game.say("alice", "dr")
    assert " wins" in game.say("alice", "!keep").text


def test_in_game_commands_get_no_reply_without_a_game(chat):
    words = "join start deal draw card hand status stop leave unoremove hit enough keep fold hint"
    for text in ("jo", "ca", "pl b4", *(f"!{word}" for word in words.split())):
        assert not chat.say("alice", text)
    assert "bob joins" in chat.script("alice !uno", "bob jo").text


def test_actions_notices_and_status_messages_are_not_commands(chat):
    chat.feed(":server 005 Casino STATUSMSG=@+ :are supported")
    chat.join("alice")
    source = chat.source("alice")
    assert not chat.feed(
        f"{source} PRIVMSG #cards :\x01ACTION !uno\x01",
        f"{source} PRIVMSG #cards :\x01ACTION .uno\x01",
        f"{source} PRIVMSG @#cards :!uno",
        f"{source} NOTICE #cards :!uno",
    )
    assert "opens" in chat.feed(f"{source} PRIVMSG #cards :!uno").text


def test_disable_commands_covers_every_spelling(open_chat):
    chat = open_chat(extra="[#cards]\ndisable_commands = {'casino': ['uno', 'join']}\n")
    assert not chat.say("alice", ".uno") + chat.say("alice", "!uno")
    assert chat.say("alice", "!poker")
    assert not chat.script("bob !jo") + chat.script("bob jo") + chat.script("bob Join.")
    assert chat.say("bob", "!deal")


def test_every_command_has_a_help_text_and_an_example(chat):
    commands = dict(chat.bot.rules.get_all_commands())["casino"].values()
    assert len(commands) > 50
    assert all(command.get_doc() and command.get_usages() for command in commands)


def test_released_commands_keep_their_labels_and_aliases(chat):
    commands = dict(chat.bot.rules.get_all_commands())["casino"]
    for name, *aliases in (entry.split("/") for entry in RELEASED_COMMANDS.split()):
        assert commands[name].get_rule_label() == name
        assert set(aliases) <= set(commands[name].aliases)


def test_every_declared_command_has_a_handler(chat):
    handled = dict(chat.bot.rules.get_all_commands())["casino"]
    unlisted = {"help", "commands", "rules", "top", "attempt"}
    assert {command.name for command in catalog.ALL} - set(handled) == unlisted


def test_no_bare_word_stands_for_two_commands():
    pairs = {(word, command.name) for command in catalog.ALL for word in command.bare_words}
    assert len(dict(pairs)) == len(pairs)


def test_quick_commands_keep_their_order(open_chat):
    chat = open_chat()
    chat.script("alice !uno", "bob jo", "alice !start")
    first = chat.awaited()
    order = [first, *{"alice", "bob"} - {first}] * 7
    said = chat.feed(*(chat.line(nick, text) for nick in order for text in ("dr", "pa")))
    assert said.public.text.count(" draws.") == 14


def test_ordinary_chat_costs_no_query_no_thread_and_no_job(chat, monkeypatch):
    assert "has 1,000" in chat.say("alice", "!chips").text
    work = []
    sa.event.listen(chat.engine, "before_cursor_execute", lambda *_: work.append("query"))
    monkeypatch.setattr(threading.Thread, "start", lambda _: work.append("thread"))
    chat.script("alice ca", "alice red", "alice !draw")
    monkeypatch.setattr(chat.runtime.worker, "submit", lambda *_: work.append("job"))
    chat.script("alice hello there", "alice !weather Paris", "alice cat food")
    chat.script("alice play nice", "alice r u there", "alice keep calm", "alice call me maybe")
    assert work == []
    chat.say("alice", "!uno")
    assert work == ["job"]


def test_a_reload_answers_once_and_leaves_no_thread(tmp_path, faults):
    before = threading.active_count()
    chat = Chat(tmp_path)
    chat.script("alice !uno 20", "bob jo", "alice !start")
    running = threading.active_count()
    chat.bot.reload_plugin("casino")
    assert "I am back" in chat.wait(1).text
    assert len(chat.say("bob", "ca")) == 1
    assert threading.active_count() == running
    chat.stop()
    assert threading.active_count() == before
