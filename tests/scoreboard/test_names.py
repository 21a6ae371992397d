import re

from hypothesis import given
from hypothesis import strategies as st

from sopel_casino.scoreboard.publishing import page_name


def test_a_plain_channel_gets_a_plain_name_whatever_its_case():
    assert page_name("#Card-Room") == "card-room.html"
    assert page_name("#a[b]") == page_name("#A{B}")


def test_channels_that_look_alike_get_different_pages():
    channels = ["#a", "##a", "&a", "#a.", "#a/", "#../a", "#á", "#", "##", "#a" * 99, "#a" * 100]
    assert len({page_name(channel) for channel in channels}) == len(channels)


def test_no_channel_becomes_the_front_page():
    assert page_name("#index") != "index.html"


@given(st.text().map("#{}".format))
def test_any_channel_gets_a_name_that_is_safe_in_a_path_and_a_url(channel):
    assert re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}(\.[0-9a-f]{20})?\.html", page_name(channel))
