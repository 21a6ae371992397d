"""The scores worked out the slow way, from a plain list of everything that happened."""

from datetime import date, datetime
from itertools import groupby
from typing import NamedTuple

import pytz

from sopel_casino.games.outcome import Verdict

WIN, WALKOVER, LOSS = Verdict.WIN, Verdict.WALKOVER, Verdict.LOSS


class Game(NamedTuple):
    kind: str
    ended_at: float
    seconds: int
    seats: list
    """Of a nick, or None for the computer, and a placing."""
    round_id: str = ""
    sets_records: bool = True


class Imported(NamedTuple):
    month: int | None
    nick: str
    plays: int
    wins: int
    points: int
    twenty_ones: int
    number: int = 0


class Recount:
    """A span is ("a", 0), ("m", months since the year 0) or ("p", periods since 2024)."""

    def __init__(self, games, imported, calendar, hidden=()):
        self.games = games
        self.imported = [row for row in imported if row.nick not in hidden]
        self.hidden = {None, *hidden}
        self.calendar = calendar

    def spans(self, game):
        day = datetime.fromtimestamp(game.ended_at, pytz.timezone(self.calendar.timezone)).date()
        period = (day - date(2024, 1, 1)).days // self.calendar.period_days
        return [("a", 0), ("m", day.year * 12 + day.month - 1), ("p", period)]

    def every_span(self):
        months = {("m", row.month) for row in self.imported if row.month}
        return {("a", 0), *months, *(span for game in self.games for span in self.spans(game))}

    def within(self, span):
        return [game for game in self.games if span in self.spans(game)]

    def values(self, span, sort):
        """Each player's figure on one board."""
        games = self.within(span)
        nicks = {nick for game in games for nick, _ in game.seats} - self.hidden
        values = {nick: self._value(games, nick, sort) for nick in nicks}
        column = "points" if sort == "challenge" else sort
        for row in self.imported:
            if column in Imported._fields and span in [("a", 0), ("m", row.month)]:
                values[row.nick] = values.get(row.nick, 0) + getattr(row, column)
        return values

    def _value(self, games, nick, sort):
        held = [[placing for who, placing in game.seats if who == nick] for game in games]
        placings = [placing for game in held for placing in game]
        earned = [placing for placing in placings if placing.verdict is not WALKOVER]
        if sort.startswith("best_period"):
            measure = "challenge" if sort.endswith("challenge") else "points"
            played = [game for game, seats in zip(games, held, strict=True) if seats]
            periods = {self.spans(game)[2] for game in played}
            return max(self._value(self.within(period), nick, measure) for period in periods)
        verdicts = [{placing.verdict for placing in game} for game in held]
        decided = [WIN in game for game in verdicts if game & {WIN, LOSS}]
        return {
            "plays": len(placings),
            "wins": sum(placing.verdict in (WIN, WALKOVER) for placing in placings),
            "points": sum(placing.points for placing in earned),
            "challenge": sum(placing.points - placing.counts["caught"] for placing in earned),
            "best_game": max((placing.points for placing in earned), default=0),
            "streak": max((len(list(run)) for won, run in groupby(decided) if won), default=0),
            "twenty_ones": sum(
                p.verdict is WIN and p.counts["card_points"] == 21 for p in placings
            ),
        }[sort]

    def records(self, span):
        """Each feat's best value, and who may hold it."""
        claims = {feat: [] for feat in ("fastest", "highest", "most_cards", "best_hand")}
        fair = Recount(
            [g for g in self.games if g.sets_records], self.imported, self.calendar, self.hidden
        )
        for game in fair.within(span):
            cards = sum(placing.counts["cards_played"] for _, placing in game.seats)
            for nick, placing in game.seats:
                if nick not in self.hidden and placing.verdict is WIN:
                    claims["fastest"].append((game.seconds if cards else 0, nick))
                    claims["most_cards"].append((cards, nick))
                    claims["highest"].append((placing.points, nick))
                if nick not in self.hidden and placing.verdict is not WALKOVER:
                    claims["best_hand"].append((placing.strength, nick))
        best = {}
        for feat, made in claims.items():
            if made := [claim for claim in made if claim[0]]:
                pick = min if feat == "fastest" else max
                value, first = pick(made, key=lambda claim: claim[0])
                best[feat] = value, {first}
        months = [month for month in self.every_span() if month[0] == "m"]
        for sort in ("points", "wins") if span == ("a", 0) else ():
            totals = [item for month in months for item in fair.values(month, sort).items()]
            if value := max((total for _, total in totals), default=0):
                best[f"month_{sort}"] = value, {nick for nick, total in totals if total == value}
        return best

    def running_streak(self):
        holder, wins = None, 0
        for game in self.games:
            winners = [nick for nick, placing in game.seats if placing.verdict is WIN]
            if winners:
                holder, wins = winners[0], wins + 1 if winners[0] == holder else 1
            elif any(nick == holder and p.verdict is LOSS for nick, p in game.seats):
                holder = None
        return holder and (holder, wins)
