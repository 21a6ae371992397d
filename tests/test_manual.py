"""The manual names every command and setting, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from sopel_casino.app.catalog import UNDER_CASINO
from sopel_casino.cli.main import _SUBCOMMANDS
from sopel_casino.config import SETTINGS
from sopel_casino.tables.options import CHANNEL_OPTIONS
from tools import reference

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
MANUAL = "\n".join(PAGES.values())
OWNERS = PAGES[ROOT / "docs/owners.md"]


def config_example(section):
    return re.search(rf"```ini\n\[{section}\]\n(.*?)```", OWNERS, re.S)[1]


def test_the_reference_is_current():
    assert PAGES[reference.PAGE] == reference.page(), "Run `make reference`."


def test_the_reference_has_every_command_and_setting(chat):
    commands = dict(chat.bot.rules.get_all_commands())["casino"].values()
    names = {name for command in commands for name in (command.name, *command.aliases)}
    names |= {*CHANNEL_OPTIONS, *SETTINGS}
    assert len(names) > 100
    assert names - set(re.findall(r"`!?([^`\s]+)`", reference.page())) == set()


def test_every_subcommand_is_explained():
    wanted = [f"!casino {command.name}" for command in UNDER_CASINO]
    wanted += [f"sopel-casino {word}" for word in _SUBCOMMANDS]
    assert [pattern for pattern in wanted if not re.search(rf"{pattern}\b", MANUAL)] == []


def test_the_settings_example_works(open_chat, caplog):
    chat = open_chat(extra=config_example("casino"))
    assert not chat.say("alice", "!uno")
    chat.join("alice", "#games", account="alice")
    chat.join("robert", "#games", account="bob")
    chat.join("carol", "#games", host="staff.example.org")
    for nick in ("alice", "robert", "carol", "eve"):
        chat.say(nick, "!casino grant op 1", "#games")
    assert chat.chips("op", "#games") == 1003
    assert "deprecated" not in caplog.text


@pytest.mark.parametrize(("channel", "answers"), [("#cards", 2), ("#games", 1)])
def test_the_clash_example_silences_the_clock(open_chat, channel, answers):
    chat = open_chat(core={"enable": "casino,clock"}, extra=f"[#games]\n{config_example('#games')}")
    chat.script("alice !uno", "bob jo", "alice !start", channel=channel)
    before = len(chat.heard)
    chat.say("bob", ".time", channel)
    for thread in chat.bot.running_triggers:
        thread.join()
    assert len(chat.heard) - before == answers
    assert "has run" in chat.heard.text


def test_a_command_is_disabled_by_its_main_name(open_chat):
    chat = open_chat(extra="[#cards]\ndisable_commands = {'casino': ['chips']}\n")
    for text in (".chips", "!chips", ".bal", "!balance"):
        assert not chat.say("alice", text)
        assert chat.say("alice", text, "#other")


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[target], re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
