"""UNO's boards, records and badges, and who gets what when a game is over.

The winner scores the value of everyone else's cards, and a bonus. `outcome` turns a finished state
into placings, with the counts that the columns and records here read.
"""

from collections.abc import Callable

from sopel_casino.core.phrases import Text, _, duration, ngettext, pgettext
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.games.scores import (
    CARDS_PLAYED,
    CHAMPION,
    FIRST_WIN,
    LOSSES,
    MONTH_WINS,
    STREAK,
    WINS,
    Badge,
    Column,
    Feat,
    Scores,
    SeatResult,
    earned,
)
from sopel_casino.games.uno.cards import WILD_DRAW_FOUR, value
from sopel_casino.games.uno.rules import CLASSIC, Ending, UnoState

CARD_POINTS = "card_points"
"""Among a winner's counts: the part of their points that came from the other hands."""
CAUGHT = "caught"
"""Among a loser's counts: the value of the cards that they were left holding."""
SHORT_DEAL = "short_deal"
"""Among a seat's counts, if the game was dealt with fewer than seven cards."""


def _was_a_race(seat: SeatResult) -> bool:
    return bool(seat.cards_in_game) and SHORT_DEAL not in seat.counts


def _earned(seat: SeatResult) -> int:
    return 0 if seat.verdict is Verdict.WALKOVER else seat.points


def _challenge(seat: SeatResult) -> int:
    return 0 if seat.verdict is Verdict.WALKOVER else seat.points - seat.counts.get(CAUGHT, 0)


def _is_twenty_one(seat: SeatResult) -> int:
    return int(seat.verdict is Verdict.WIN and seat.counts.get(CARD_POINTS) == 21)


def _points(n: int) -> Text:
    return ngettext("{n} point", "{n} points", n)


POINTS = Column("points", _("Points"), _("points"), _points)
GAMES = Column(
    "plays", _("Games"), _("games played"), lambda n: ngettext("{n} game", "{n} games", n)
)
# TRANSLATORS: A score: points won, less the value of the cards one was caught holding.
CHALLENGE = Column(
    "challenge", pgettext("score", "Challenge"), _("challenge score"), _points, adds=_challenge
)
BEST_GAME = Column(
    "best_game", _("Best game"), _("best game"), _points, keeps_best=True, adds=_earned
)
BEST_PERIOD = Column(
    # TRANSLATORS: A period is the two weeks or so that a leaderboard runs.
    "best_period",
    _("Best period"),
    _("best period's points"),
    _points,
    all_time_only=True,
    best_period_of=POINTS,
)
BEST_PERIOD_CHALLENGE = Column(
    "best_period_challenge",
    _("Best period's challenge"),
    _("best period's challenge score"),
    _points,
    all_time_only=True,
    best_period_of=CHALLENGE,
)
TWENTY_ONES = Column(
    "twenty_ones", _("Wins of 21"), _("wins worth exactly 21"), WINS.amount, adds=_is_twenty_one
)
MATCHES = Column(
    # TRANSLATORS: A match is several games, played to a number of points.
    "matches",
    _("Matches"),
    _("matches played"),
    lambda n: ngettext("{n} match", "{n} matches", n),
)
MATCH_WINS = Column(
    "match_wins",
    _("Matches won"),
    _("matches won"),
    lambda n: ngettext("{n} match won", "{n} matches won", n),
)

FASTEST = Feat(
    "fastest",
    _("Fastest game"),
    _("fastest game"),
    duration,
    lambda seat: seat.seconds if _was_a_race(seat) else 0,
    lowest_wins=True,
)
HIGHEST = Feat("highest", _("Highest score"), _("highest score"), _points, lambda seat: seat.points)
MOST_CARDS = Feat(
    "most_cards",
    _("Most cards played"),
    _("most cards played"),
    lambda n: ngettext("{n} card", "{n} cards", n),
    lambda seat: seat.cards_in_game,
)
MONTH_POINTS = Feat(
    "month_points",
    _("Most points in a month"),
    _("most points in a month"),
    _points,
    month_of=POINTS,
)

PARTING_SHOT = Badge("out_on_draw_four", _("Parting shot"), _("Go out on a Wild Draw Four"), "+4")
CLEAN_RUN = Badge(
    "clean_runs", _("Clean run"), _("Win from seven cards or more without drawing"), "7"
)
BIG_HAUL = Badge("big_hauls", _("Big haul"), _("Catch the others holding 200 points"), "200")
_HAUL = 200
BADGES = (
    FIRST_WIN,
    Badge(STREAK.key, _("Hat trick"), _("Win three games in a row"), "3", needs=3),
    PARTING_SHOT,
    CLEAN_RUN,
    BIG_HAUL,
    Badge(GAMES.key, _("Regular"), _("Play 100 games"), "100", needs=100),
    Badge(MATCH_WINS.key, _("Match point"), _("Win a match"), "◆"),
    CHAMPION,
)

SCORES = Scores(
    heading=_("UNO"),
    noun=_("UNO"),
    columns=(POINTS, WINS, GAMES, CHALLENGE, BEST_GAME, STREAK, BEST_PERIOD),
    own_columns=(
        CHALLENGE,
        BEST_GAME,
        TWENTY_ONES,
        BEST_PERIOD,
        BEST_PERIOD_CHALLENGE,
        MATCHES,
        MATCH_WINS,
    ),
    sorts={
        "points": POINTS,
        "plays": GAMES,
        "wins": WINS,
        "challenge": CHALLENGE,
        "record": BEST_GAME,
        "streak": STREAK,
        "periodscore": BEST_PERIOD,
        "periodchallenge": BEST_PERIOD_CHALLENGE,
    },
    records=(FASTEST, HIGHEST, MOST_CARDS, MONTH_POINTS, MONTH_WINS),
    announced=(FASTEST, MOST_CARDS, HIGHEST, MONTH_POINTS, MONTH_WINS),
    badges=BADGES,
    takes_imports=True,
    inflated_by=("win_bonus",),
)


def player_stats(total: Callable[[str], int], *, all_time: bool) -> list[Text]:
    """The items of `!ustats`, from a player's totals by key."""
    items = [column.amount(total(column.key)) for column in (POINTS, GAMES, WINS, LOSSES)]
    if total("points") and not total("best_game"):  # imported totals do not tell of single games
        items.append(_("best game unknown"))
    else:
        # TRANSLATORS: {points} is a number.
        items.append(_("best game {points}", points=total("best_game")))
    items.append(_("challenge score {points}", points=total("challenge")))
    if total(MATCHES.key):
        items += [column.amount(total(column.key)) for column in (MATCHES, MATCH_WINS)]
    if all_time:
        items += [
            # TRANSLATORS: Both are numbers of wins in a row.
            _("longest streak {wins} (now {run})", wins=total("streak"), run=total("run")),
            ngettext("best period {n} point", "best period {n} points", total("best_period")),
            _("best period's challenge score {points}", points=total("best_period_challenge")),
        ]
    return items


RUNNER_UP_POINTS = (10, 5)


def points(state: UnoState) -> dict[int, int]:
    """For each seat that went out, in order."""
    prizes = (state.card_points + state.rules.win_bonus, *RUNNER_UP_POINTS)
    return dict(zip(state.places, prizes, strict=False))


def lowest_hands(state: UnoState) -> list[int]:
    values = {seat: value(state.seats[seat].hand) for seat in state.players}
    return [seat for seat in values if values[seat] == min(values.values())]


def winner(state: UnoState) -> int | None:
    if state.ending is Ending.WALKOVER:
        return lowest_hands(state)[0]
    return state.places[0] if state.ending is Ending.WON else None


def outcome(state: UnoState) -> Outcome:
    placings = tuple(_placing(state, seat) for seat in range(len(state.seats)))
    return Outcome(placings, scored=winner(state) is not None)


def _placing(state: UnoState, seat: int) -> Placing:
    player, first = state.seats[seat], winner(state)
    if seat == first:
        verdict = Verdict.WIN if state.places else Verdict.WALKOVER
    else:
        verdict = Verdict.PUSH if first is None and player.playing else Verdict.LOSS
    counts = {
        CARD_POINTS: state.card_points if seat == first else 0,
        CAUGHT: 0 if seat == first else value(player.hand),
        CARDS_PLAYED: player.cards_played,
    }
    if state.rules.hand_size < CLASSIC.hand_size:
        counts[SHORT_DEAL] = 1
    if verdict is Verdict.WIN:
        counts |= _winners_badges(state, player.cards_played)
    return Placing(
        verdict=verdict,
        points=points(state).get(seat, 0),
        counts=counts,
        behind=0 if seat == first else 1 + value(player.hand),  # a last card may be worth nothing
        takes_pot=seat in lowest_hands(state) if first is None else seat == first,
    )


def _winners_badges(state: UnoState, cards_played: int) -> dict[str, int]:
    took_none = cards_played == state.rules.hand_size and not state.rules.seven_zero
    return earned(
        (PARTING_SHOT, state.winning_card == WILD_DRAW_FOUR),
        (CLEAN_RUN, took_none and cards_played >= CLASSIC.hand_size),
        (BIG_HAUL, state.card_points >= _HAUL),
    )
