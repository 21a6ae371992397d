import pytest
from sopel.config import Config

from sopel_casino import config, plugin
from tests.support.chat import write_config


def load(tmp_path, core=None, **casino):
    return Config(str(write_config(tmp_path / "bot.cfg", core or {}, casino)))


@pytest.mark.parametrize(
    ("name", "value", "accepts"),
    [
        ("hand_size", "11", "from 1 to 10"),
        ("join_seconds", "soon", "a time like 90s"),
        ("color", "maybe", "yes or no"),
        ("wild_draw_four", "loose", "strict, challenge or free"),
        ("timezone", "Mars/Olympus", "a time zone name"),
        ("period_days", "0", "from 1"),
        ("max_lines_per_second", "-1", "a number"),
        ("web_url", "example.org", "https://"),
        ("min_bet", "9000", "no more than max_bet"),
        ("web_dir", "~no-such-user/cards", "a folder"),
        ("channels", "games", "channel names"),
    ],
)
def test_a_bad_value_names_the_setting_and_what_it_accepts(tmp_path, name, value, accepts):
    with pytest.raises(ValueError, match=f"{name}.*{accepts}"):
        config.policy(load(tmp_path, **{name: value}))


def test_the_time_zone_defaults_to_the_bots(tmp_path):
    assert config.policy(load(tmp_path)).timezone == "UTC"
    assert (
        config.policy(load(tmp_path, {"default_timezone": "Asia/Tokyo"})).timezone == "Asia/Tokyo"
    )


def test_the_wizard_asks_again_after_a_bad_answer_and_saves(tmp_path, monkeypatch, capsys):
    answers = iter(["#games", "", "", "perhaps", "no", "", "", "", "europe/paris", ""])
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    settings = load(tmp_path)
    plugin.configure(settings)
    settings.save()
    policy = config.policy(Config(settings.filename))
    assert "bang_prefix takes yes or no" in capsys.readouterr().out
    assert (policy.channels, policy.prefix, policy.timezone) == (("#games",), ".", "Europe/Paris")
    assert policy.web_dir is None


def test_the_wizard_mends_a_config_that_would_not_load(tmp_path, monkeypatch, capsys):
    answers = iter(["games", "", "#games", "", "", "", "", "", "", "UTC", "", "5"])
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    settings = load(tmp_path, channels="lounge", timezone="Paris", hand_size="11")
    plugin.configure(settings)
    settings.save()
    policy = config.policy(Config(settings.filename))
    assert 'not "Paris"' in capsys.readouterr().out
    assert (policy.channels, policy.defaults["hand_size"]) == (("#games",), 5)


def test_a_misspelt_setting_is_logged(open_chat, caplog):
    open_chat(colour="no", max_lines_per_second=".5")
    (warning,) = [line for line in caplog.messages if "[casino]" in line]
    assert warning.endswith(": [casino] has no setting called colour. Is it color?")
