"""The commands of other bots, and the casino among Sopel's other plugins."""

import pytest
from sopel.plugins.handlers import PyFilePlugin

# Not `seen`, whose thread writes to the database while others read it.
OFFLINE = """
    admin adminchannel announce calc choose clock countdown dice emoticons find help invite lmgtfy
    ping rand reload tell units uptime version
"""
OFFLINE_PLUGINS = OFFLINE.split()
BANK = """
from sopel import plugin

@plugin.commands("account", "bal", "stats", "again")
def account(bot, trigger):
    bot.say("the bank answers")
"""


def load_bank(chat, folder):
    (folder / "bank.py").write_text(BANK)
    bank = PyFilePlugin(str(folder / "bank.py"))
    bank.load()
    bank.register(chat.bot)
    return bank


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("!bal", "!chips"),
        ("!balance bob", "!chips bob"),
        ("!games anyone", "!casino"),
        ("!unohelp", "!unocmds"),
        ("!counts", "!count"),
        ("!unotop", "!utop alltime"),
        ("!unocolor off", "!casino me colour off"),
        ("!unocolours", "!casino me colour on"),
        ("!bj help", "!blackjack help"),
    ],
)
def test_another_bots_command_means_one_of_ours(chat, theirs, ours):
    chat.play_out(chat.script("alice !uno", "bob jo", "alice !start"))
    chat.script("alice !uno", "bob jo", "alice !start")
    assert chat.say("alice", theirs) == chat.say("alice", ours) != []


CBOTS = """
    play/uplay colour/ucolour/ucolor challenge/uchallenge hand/uhand/ucards upcard/ucard/uupcard
    turn/uturn count/ucount leave/uleave/upart uwait/wait aijoin/aichallenge/aisummon unocmds/uhelp
    utop/top10/utop10/leaderboard/scoreboard uscore/score/rank/urank uscorelast/uranklast
"""


def test_cbots_names_ask_for_what_ours_do(chat, monkeypatch):
    asked = []
    monkeypatch.setattr(chat.runtime, "command", lambda _, *request: asked.append(request))
    for names in (entry.split("/") for entry in CBOTS.split()):
        asked.clear()
        chat.script(*(f"alice !{name} red" for name in names))
        assert asked == [asked[0]] * len(names)


def test_uscorelast_is_of_the_last_period(chat):
    result = chat.play_out(chat.script("alice !uno", "bob jo", "alice !start")).text
    winner = "alice" if "alice wins" in result else "bob"
    assert f"No UNO games for {winner} last period" in chat.say(winner, "!uscorelast").text
    chat.now += 14 * 86400
    assert f"last period: {winner} is number 1 of 2" in chat.say("eve", f"!uranklast {winner}").text
    assert "No UNO games" in chat.say(winner, "!urank").text


def test_unorank_is_of_all_time(chat):
    result = chat.play_out(chat.script("alice !uno", "bob jo", "alice !start")).text
    winner = "alice" if "alice wins" in result else "bob"
    chat.now += 400 * 86400
    assert f"all time: {winner} is number 1 of" in chat.say("eve", f"!unorank {winner}").text
    assert "No UNO games for eve" in chat.say("eve", "!unorank").text


def test_unokick_needs_a_name_and_an_admin(chat):
    chat.script("alice !uno", "bob jo", "carol jo", "alice !start")
    assert "!unokick bob" in chat.say("alice", "!unokick").refusal_for("alice")
    assert "admin" in chat.say("alice", "!unokick bob").refusal_for("alice")
    chat.say("owner", "!unokick bob")
    assert chat.seated() == ["alice", "carol"]


def test_unogames_names_only_the_channels_that_one_is_in(chat):
    assert "no open table" in chat.say("alice", "!unogames").refusal_for("alice")
    chat.script("bob !blackjack", "bob !start", channel="#secret")
    chat.say("alice", "!uno")
    lobby = "Open tables: #cards is waiting to deal UNO (classic rules)"
    assert chat.say("alice", "!unogames").refusal_for("alice") == lobby
    assert "#secret is playing blackjack" in chat.say("owner", "!unogames").refusal_for("owner")


def test_only_a_letter_is_lost_to_a_built_in_plugin(open_chat, monkeypatch):
    enabled = ",".join(["casino", *OFFLINE_PLUGINS])
    chat = open_chat(core={"prefix": "!", "enable": enabled, "flood_max_wait": 0})
    assert all(map(chat.bot.has_plugin, OFFLINE_PLUGINS))
    chat.join("alice")
    taken = []
    monkeypatch.setattr(chat.runtime, "command", lambda line, *_: taken.append(str(line)[1:]))
    ours = dict(chat.bot.rules.get_all_commands())["casino"].values()
    names = [name for command in ours for name in (command.name, *command.aliases)]
    for name in (*names, "h", "s", "d", "p"):
        chat.say("alice", f"!{name}")
    assert taken == [*names, "s", "p"]
    assert "dice" in chat.bot.doc["d"][0][0].lower()


def test_beside_the_dice_d_rolls_with_the_prefix_and_doubles_without(open_chat):
    chat = open_chat(core={"prefix": "!", "enable": "casino,dice"})
    chat.script("alice !bj 20", "alice !start")
    assert "dice" in chat.say("alice", "!d").text
    assert chat.chips("alice") == 980
    assert "double" in chat.say("alice", "d").text


def test_a_spelling_gives_way_for_as_long_as_the_other_plugin_is_loaded(chat, tmp_path):
    assert "has 1,000" in chat.say("alice", ".bal").text
    bank = load_bank(chat, tmp_path)
    for reloaded in ("bank", "casino"):
        chat.bot.reload_plugin(reloaded)
        for text in (".bal", ".STATS bob", ".again"):
            assert chat.say("alice", text).text.startswith("the bank answers")
            assert len(chat.heard.text.split("has 1,000")) == 2
            chat.bot.stack.clear()  # Sopel would swallow the repeats
    assert "has 1,000" in chat.say("alice", ".balance").text
    assert "has 1,000" in chat.say("alice", "!bal").text  # which the bank does not answer to
    bank.unregister(chat.bot)
    assert "has 1,000" in chat.say("alice", ".bal").text


def test_a_table_keeps_its_commands_beside_another_plugin(chat, tmp_path):
    load_bank(chat, tmp_path)
    chat.script("alice !blackjack", "alice !start", "alice !stand")
    said = chat.say("alice", ".again").text
    assert "the bank answers" in said
    assert "Dealer" in said


@pytest.mark.parametrize(
    "setting", ["disable_plugins = bank", "disable_commands = {'bank': ['account']}"]
)
def test_it_does_not_give_way_to_a_command_that_is_off_here(open_chat, tmp_path, setting):
    chat = open_chat(extra=f"[#cards]\n{setting}\n")
    load_bank(chat, tmp_path)
    assert chat.say("alice", ".bal").text == "alice has 1,000 chips."
    assert chat.say("alice", ".bal", "#other").text == "the bank answers"


def test_markys_pause_and_remove(chat):
    chat.script("alice !uno", "bob jo", "carol jo", "dave jo", "alice !start")
    assert "op pauses the game" in chat.say("op", "!pause").text
    chat.script("op !pause", "bob !remove", "owner !remove dave")
    assert chat.seated() == ["alice", "carol"]
