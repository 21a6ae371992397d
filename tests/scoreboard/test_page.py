import json
import re

from sopel_casino.core.phrases import ENGLISH
from sopel_casino.scoreboard import export, page, report
from sopel_casino.scoreboard.page import draw_chart
from sopel_casino.store import hiding
from sopel_casino.store.bank import Bank
from sopel_casino.store.scores import summaries
from tests.scoreboard.club import FIXTURES, Club, loss, readable, win
from tests.scoreboard.season import play_season, win_chips

MARKUP = "<img/src=x/onerror=alert(1)>"


def gathered(club):
    return report.gather(club.database, club.calendar, club.channel, club.now, chips=True)


def uno_chart(club):
    found = gathered(club)
    return draw_chart(found, found.games[0].trails)


def listed(club, board):
    """Each name's cells."""
    html = page.render(gathered(club)).split(f'id="{board}"')[1].split("</table>")[0]
    rows = re.findall("<bdi>(.*?)</bdi></th>(.*)", html)
    return {name: re.findall("<td.*?>(.*?)</td>", cells) for name, cells in rows}


def test_what_an_import_did_not_know_is_blank_on_the_page_only(database):
    club = Club(database)
    club.take_in(FIXTURES / "marky/UnoScores", month="2025-03")
    club.take_in(FIXTURES / "unobot-lines/unoscores.txt")
    club.beat("otto", "alice", 50)
    club.now += 20 * 86400
    club.beat("alice", "zoë", 40)

    # Points, wins, games, challenge, best game, streak, best period.
    ever = listed(club, "uno-alltime")
    assert ever["[pip]"] == ["731", "6", "", "", "", "", ""]
    assert ever["t|m"] == ["0", "0", "4", "", "", "", ""]
    assert ever["wren"] == ["3,875", "31", "", "", "", "", ""]
    assert ever["Otto"] == ["650", "6", "6", "650", "50", "1", "50"]
    assert ever["zoë"] == ["627", "6", "16", "617", "0", "0", "0"]
    assert listed(club, "uno-lastmonth")["zoë"] == ["340", "3", "", "", "", ""]
    assert page.render(gathered(club)).count("is left blank") == 2

    rows = json.loads(export.as_json(gathered(club)))["games"]["uno"]["boards"]["alltime"]["rows"]
    assert [rows[1][key] for key in ("player", "plays", "best_game")] == ["[pip]", 6, 0]


def test_the_chips_board_has_those_who_played_here(database):
    club, elsewhere = Club(database), Club(database, channel="#other")
    club.beat("alice", "bob")
    club.play({"carol": win(), "no_wallet": loss()}, "poker")
    elsewhere.beat("stranger", "alice")
    for nick, amount in {"alice": -60, "bob": 2500, "carol": 0, "stranger": 9000}.items():
        win_chips(club, nick, amount)
    carol = club.id("carol")
    with database.write() as connection:
        bank = Bank(connection, club.now)
        bank.grant(carol, 200, "daily")
        bank.stake("open", carol, 500)
        bank.forfeit("open", carol, 100)
    assert list(listed(club, "chips-richest").items()) == [
        ("bob", ["3,500", "0", "2,500"]),
        ("alice", ["940", "0", "-60"]),
        ("carol", ["700", "400", "-100"]),
    ]


def test_the_chips_board_leaves_out_the_hidden(club):
    club.beat("shy", "bob")
    for nick in ("shy", "bob"):
        win_chips(club, nick, 50)
    shy = club.id("shy")
    with club.database.write() as connection:
        hiding.hide(connection, shy, hiding.HidingReason.OWN_WISH)
    assert list(listed(club, "chips-richest")) == ["bob"]
    assert "shy" not in page.render(gathered(club))


def test_a_recount_that_begins_meanwhile_leaves_no_board_half_counted(club, monkeypatch):
    monkeypatch.setattr(summaries, "GAMES_PER_STEP", 1)
    for _ in range(3):
        club.beat("alice", "bob", 50)
    learn_names = report._Reporter._learn_names

    def recount_between_two_boards(reporter, player_ids):
        learn_names(reporter, player_ids)
        with club.database.write() as connection:
            summary = summaries.Summary.find(connection, club.calendar, club.channel, "uno")
            summary.start_afresh()
            summary.advance()

    monkeypatch.setattr(report._Reporter, "_learn_names", recount_between_two_boards)
    tables = gathered(club).games[0].tables
    assert [table.rows[0].totals.points for table in tables if table.rows] == [150, 150, 150]


def test_every_word_number_and_date_is_in_the_pages_language(club, own_languages):
    own_languages.add_pseudo("bg")
    play_season(club, [f"игрок{n}" for n in range(12)], days=13, scale=10)
    html = page.render(gathered(club), ENGLISH.speaking("bg"))
    labels = re.findall(r'(?:aria|data)-label="(.*?)"', html)
    text = re.sub(r"<(style|script|bdi|title)>.*?</\1>|<.*?>|&#?\w+;", " ", html, flags=re.S)
    assert set(re.findall("[A-Za-z]{2,}", " ".join([text, *labels]))) == {"UTC"}
    assert '<html lang="bg">' in html
    assert "март 2025" in text
    assert "3\xa0875" in text


def test_names_stay_text_and_nothing_is_fetched(club):
    club.channel = f"#{MARKUP}"
    club.beat(MARKUP, "bob")
    html = page.render(gathered(club))
    assert "<img" not in html
    assert "<title>#&lt;img" in html
    assert not re.search(r"https?:|url\(|@import", html)


def test_a_long_board_keeps_the_leader_of_every_column(club, monkeypatch):
    monkeypatch.setattr(page, "ROWS", 12)
    club.play({f"p{n}": win(100 - n) for n in range(30)})
    club.play({"p29": loss()})
    html = page.render(gathered(club))
    assert "<bdi>p29</bdi>" in html
    assert "<bdi>p28</bdi>" not in html
    assert "13 players are listed" in html


def test_a_trail_rises_from_the_imported_total_to_the_present_one(club):
    club.take_in(FIXTURES / "marky/UnoScores")
    assert uno_chart(club) is None
    club.beat("wren", "otto", 140)
    club.now += 9 * 86400
    club.beat("wren", "otto", 100)

    drawn = uno_chart(club)
    assert drawn.levels == [1500, 1000, 500, 0]
    assert readable(drawn.dates) == ["12 Mar", "15 Mar", "18 Mar", "21 Mar"]
    points = drawn.lines[0].points.split()
    assert (points[0], points[60], points[-1]) == ("0.0,16.0", "50.0,6.7", "100.0,0.0")
    assert [(line.name, line.total) for line in drawn.lines[:2]] == [("wren", 1500), ("[pip]", 731)]


def test_leaders_who_never_played_here_do_not_take_the_chart_away(club, tmp_path):
    path = tmp_path / "unoscores.txt"
    path.write_text("".join(f"old{number} 90 30 5000\n" for number in range(5)))
    club.take_in(path)
    club.beat("alice", "bob", 50)
    assert [(line.name, line.total) for line in uno_chart(club).lines] == [("alice", 50)]


def test_the_chart_starts_where_the_shortest_trail_does(club, monkeypatch):
    monkeypatch.setattr(report, "TRAIL_GAMES", 2)
    for _ in range(4):
        club.now += 6 * 86400
        club.beat("alice", "bob", 50)
    drawn = uno_chart(club)
    assert (readable(drawn.dates)[0], drawn.lines[0].points.split()[0]) == ("30 Mar", "0.0,25.0")
