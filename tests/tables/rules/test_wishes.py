import pytest

from sopel_casino.core.phrases import Refusal
from sopel_casino.games.catalog import GAMES
from sopel_casino.tables import wishes
from sopel_casino.tables.options import CHANNEL_OPTIONS

DEFAULTS = {name: option.default for name, option in CHANNEL_OPTIONS.items()}


def read(text, **settings):
    name, *words = text.split()
    wish = wishes.read(words, GAMES[name], "", DEFAULTS | settings)
    return wish.variant, wish.amount, tuple(wish.settings), wish.target


@pytest.mark.parametrize(
    ("text", "wish"),
    [
        ("uno stack 50", (None, "50", ("stacking",), 0)),
        ("uno 50 to 200 STACK, quick", ("quick", "50", ("stacking",), 200)),
        ("uno to 1,000 points 50", (None, "50", (), 1000)),
        ("uno match", (None, "", (), 500)),
        ("uno to 2k", (None, "", (), 2000)),
        ("uno match to 100", (None, "", (), 100)),
        ("uno all to 100", (None, "all", (), 100)),
        ("uno all in stack", (None, "all", ("stacking",), 0)),
        ("uno quick lets go", ("quick", "", (), 0)),
        ("uno 20 anyone?", (None, "20", (), 0)),
        ("blackjack 50 to win", (None, "50", (), 0)),
        ("blackjack all duel", ("duel", "all", (), 0)),
    ],
)
def test_choices_come_in_any_order(text, wish):
    assert read(text) == wish


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("uno stak", "House rules: stack"),
        ("uno 50 stakc", "House rules: stack"),
        ("uno quick macth", "to 200"),
        ("uno stack fifty", "!uno 50"),
        ("uno to", "to 200"),
        ("uno to 0", "to 200"),
        ("uno to 20000", "to 200"),
        ("uno to two hundred", "to 200"),
        ("poker stack", "!poker 50"),
        ("blackjack match", "!blackjack duel"),
    ],
)
def test_a_mistyped_choice_says_what_would_work(text, advice):
    with pytest.raises(Refusal, match=advice):
        read(text)


def test_a_channel_can_keep_openers_to_its_own_rules():
    with pytest.raises(Refusal, match="its own rules"):
        read("uno stack", house_rules=False)
    assert read("uno stack to 50", house_rules=False, stacking=True)[2:] == (("stacking",), 50)
