"""The `[casino]` section as people type it."""

import re

import pytest
from sopel.config import Config

from sopel_casino import config
from sopel_casino.core.phrases import ENGLISH

CORE = "[core]\nnick = Casino\nowner = owner\nhost = 127.0.0.1\nenable = casino\n"
"""The section's first setting is on line 7."""


@pytest.fixture
def load(tmp_path):
    def load(lines, heading="[casino]"):
        (tmp_path / "bot.cfg").write_text(f"{CORE}{heading}\n{lines}\n")
        settings = Config(str(tmp_path / "bot.cfg"))
        config.policy(settings)
        return settings

    return load


@pytest.mark.parametrize(
    ("typed", "admins"),
    [
        ("ann ; no longer mallory", ["ann"]),
        ("ann # no longer mallory", ["ann"]),
        ("ann #mallory", ["ann"]),
        ("ann# no longer mallory", ["ann"]),
        ("ann // no longer mallory", ["ann"]),
        ("ann /* not mallory */", ["ann"]),
        ("*!*@staff/*", ["*!*@staff/*"]),
        ("; mallory", []),
        ("\n  ann ; mallory's friend\n  # mallory\n  bob,", ["ann", "bob"]),
        ("'ann', \"bob\",, # it's 'mallory'", ["ann", "bob"]),
        ("\u201cann\u201d and \u2018bob\u2019", ["ann", "bob"]),
        ("[ann, bob]", ["ann", "bob"]),
        ("['ann']", ["ann"]),
        ("[*!*@staff.example.org]", ["*!*@staff.example.org"]),
        ("[[pip], ann],", ["[pip]", "ann"]),
        ("[pip], [ann]", ["[pip]", "[ann]"]),
        ("[pip ann", ["[pip", "ann"]),
        ('"[pip]"', ["[pip]"]),
        ("[a]nn", ["[a]nn"]),
        ("\n  - ann\n  - bob", ["ann", "bob"]),
        ("[]", []),
        ("None", []),
        ("$A:Bob *!*@2001:db8:: a@user/a a#12", ["$a:Bob", "*!*@2001:db8::", "a@user/a", "a#12"]),
    ],
)
def test_admins(load, typed, admins):
    settings = load(f"admins = {typed}")
    assert (settings.casino.admins, config.warnings(settings)) == (admins, [])


@pytest.mark.parametrize(
    "typed",
    [
        "#a #b",
        "#a,#b,",
        "'#a', '#b'",
        '"#a, #b"',
        "'#a #b'",
        '["#a", "#b"]',
        "[#a, #b] # not #c",
        "('#a','#b',)",
        "#a #b ; #c",
        "#a #b // #c",
        "#a and #b;",
        '\n  "#a" # the first\n  #"#c"\n  # and then\n  "#b"',
        '[\n  "#a",\n  "#b",\n]',
    ],
)
def test_two_channels(load, typed):
    settings = load(f"channels = {typed}")
    assert (settings.casino.channels, config.warnings(settings)) == (["#a", "#b"], [])


@pytest.mark.parametrize("name", ["##c#", "#a;b", "#bob's", "#players'", "#a[1]", "&local", "#"])
def test_an_odd_channel_name_is_kept(load, name):
    for typed in (name, f'"{name}"', f'["{name}"]'):
        assert load(f"channels = {typed}").casino.channels == [name], typed


@pytest.mark.parametrize(
    "way", ['"{}"', "'{}'", "{} ; why", "{} # why", "'{}' #why", "{},", '["{}"]', "\n  {}", "{};"]
)
def test_every_other_setting(load, way):
    plain = {
        "timezone": "Europe/Paris",
        "holdem_blinds": "2/4",
        "max_bet": "9,000",
        "language": "en",
        "web_dir": "a/#b",
        "web_url": "https://example.org/#b",
    }
    for name, option in config.OPTIONS.items():
        words = re.findall(r"[\w/]+", ENGLISH.say(option.accepts))
        tries = (text for text in (*words, "7") if option.read(text) not in (None, option.default))
        plain[name] = plain.get(name) or next(tries)
    typed = {n.upper(): text if "web" in n else text.upper() for n, text in plain.items()}
    settings = load("\n".join(f"{n} = {way.format(text)}" for n, text in typed.items()))
    for name, text in plain.items():
        assert getattr(settings.casino, name) == config.OPTIONS[name].parse(text), name
    assert config.warnings(settings) == []


@pytest.mark.parametrize(
    ("typed", "folder"),
    [
        ("#games", "#games"),
        ("a;b//c", "a;b//c"),
        ("bob's cards", "bob's cards"),
        ("'a # b'", "a # b"),
    ],
)
def test_an_odd_folder_is_kept_and_saved(load, typed, folder):
    settings = load(f"web_dir = {typed}")
    assert settings.casino.web_dir == folder
    settings.casino.web_dir = folder
    assert settings.casino.web_dir == folder


def test_the_heading_in_any_case(load):
    assert load("color = no", "[Casino]").casino.color is False
    settings = load("color = no\n[CASINO]\ncolor = yes\nhints = no")
    assert (settings.casino.color, settings.casino.hints) == (False, False)
    assert "color is in both" in config.warnings(settings)[0]


@pytest.mark.parametrize(
    ("lines", "line", "cause", "admins"),
    [
        ("channels =\n  #games\ncolor = no", 8, "is a comment, as it begins with #, so", []),
        ("channels =\n#games, #lounge", 8, "plays in every channel", []),
        ('channels =\n  "#games"\n  #lounge', 9, "does not play there", []),
        ('channels = "#a" #main', 7, "#main in channels is a channel", []),
        ("admins = @ann", 7, "is ignored", []),
        ("web_dir = #none yet", 7, 'the folder "#none yet"', []),
        ("channels = #a; #b", 7, "is a comment", []),
        ("admins = ann;bob", 7, "is a comment", ["ann"]),
        ("admins = ann (no longer mallory)", 7, "is ignored", ["ann"]),
        ("admins = ann - no longer mallory", 7, "is ignored", ["ann"]),
        ("admins = ann\n  color = no", 7, "is ignored", ["ann"]),
        ("admins = ann, *!*@*", 7, "makes everyone an admin", ["ann", "*!*@*"]),
        ("web = yes", 7, "!casino set web on", []),
        ("admins = [ann]", 7, "brackets and all", ["[ann]"]),
        ("web_dir = irc #games", 7, 'the folder "irc #games"', []),
    ],
)
def test_a_doubtful_line_gets_one_warning(load, lines, line, cause, admins):
    settings = load(lines)
    (warning,) = config.warnings(settings)
    assert f"bot.cfg, line {line}: " in warning
    assert cause in warning
    assert settings.casino.admins == admins


@pytest.mark.parametrize(
    "line",
    [
        "Color: maybe",
        "chips",
        "color no",
        "channels = #a #the main one",
        "channels = *",
        "admins = ann, not mallory",
        "admins = ann,\n  not mallory",
        "max_bet = 5",
        "web_dir = a\n  b = c",
    ],
)
def test_a_bad_value_is_refused_with_its_line(load, line):
    with pytest.raises(ValueError, match=r"bot\.cfg, line 9: "):
        load(f"hints = no\n\n{line}")


def test_a_bad_value_from_the_environment_is_not_blamed_on_the_file(load, monkeypatch):
    monkeypatch.setenv("SOPEL_CASINO_COLOR", "maybe")
    with pytest.raises(ValueError, match=r"\$SOPEL_CASINO_COLOR: color takes"):
        load("color = no")


def test_a_word_in_a_comment_grants_no_chips(open_chat):
    chat = open_chat(admins="ann ; no longer mallory", channels="['#cards']")
    for nick in ("ann", "mallory", "longer"):
        chat.join(nick, account=nick)
        chat.say(nick, "!casino grant op 1")
    assert chat.chips("op") == 1001
