"""Everything that players read at hold'em, apart from a hint's reasons, which are in `advice`.

`narrate` makes a line for each action, one for each street of an all-in and two or so for a
showdown, and ends the last with the prompt. After it come the table as it stands, the names of
hands, and why a move was refused.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import (
    Painted,
    Percentage,
    Text,
    _,
    joined,
    listed,
    ngettext,
    sections,
    sentences,
)
from sopel_casino.core.text import Ink
from sopel_casino.games import poker_hands
from sopel_casino.games.cards import RANK, Card, painted
from sopel_casino.games.events import Asked, Event, Objection, Topic
from sopel_casino.games.holdem import advice, events, notation, rules
from sopel_casino.games.holdem.engine import pots
from sopel_casino.games.holdem.events import HoleCards
from sopel_casino.games.holdem.ranking import category, chances, strength
from sopel_casino.games.holdem.rules import Action, HoldemSeat, State, Verb, choices
from sopel_casino.games.poker_hands import Category, Value
from sopel_casino.games.wording import Say, Scene, Wording, dealt_to, on_turn

E = TypeVar("E", bound=Event)

_PER_LINE = 3
STREET_SECONDS = 2
"""Between the streets of an all-in."""


def narrate(state: State, happened: Sequence[Event], names: Sequence[str]) -> list[Say]:
    """Private lines come first, so that a player has their cards by the time of the prompt."""
    says = [say for event in happened if (say := _aside(event, state, names))]
    if any(isinstance(event, events.HandEnded | events.Shown) for event in happened):
        return says + [replace(say, kind=Kind.RESULT) for say in _result(state, happened, names)]
    if lines := list(_streets(state, happened, names)):
        has_board = bool(_only(events.BoardDealt, happened))
        says += map(Say, lines[:-1])
        says.append(Say(lines[-1], prompt=prompt(state, names, with_board=not has_board)))
    return says


def _only(kind: type[E], happened: Sequence[Event]) -> list[E]:
    return [event for event in happened if isinstance(event, kind)]


def _aside(event: Event, state: State, names: Sequence[str]) -> Say | None:
    match event:
        case events.HoleCards():
            return holding(event)
        case events.MoveWaits(seat, None):
            return Say(_("On your turn you will fold, or check if that is free."), seat)
        case events.MoveWaits(seat, 0):
            return Say(_("On your turn you will check, if that is still free."), seat)
        case events.MoveWaits(seat, int(n)):
            return Say(_("On your turn you will call {n}, if that is still the price.", n=n), seat)
        case events.Hinted(seat, move):
            return Say(advice.hint(state, seat, move), seat)
        case Asked(topic):
            return Say(answer(topic, state, names))
    return None


def _streets(state: State, happened: Sequence[Event], names: Sequence[str]) -> Iterator[Text]:
    """Moves in a row share a line, which ends once it has shown a board and reached another."""
    line: Text = ""
    news: list[Text] = []
    for event in happened:
        if isinstance(event, events.BoardDealt):
            if line:
                yield sections(line, sentences(*news))
                news = []
            line, news = sections(sentences(*news), _street(event, state, names)), []
        else:
            news.append(_news(event, state, names))
    if last := sections(line, sentences(*news)):
        yield last


def _street(event: events.BoardDealt, state: State, names: Sequence[str]) -> Text:
    still_in = _("Still in: {names}", names=joined(", ", (names[i] for i in event.contenders)))
    return sections(_named_board(event.board), still_in if len(state.seats) > 2 else "")


def _news(event: Event, state: State, names: Sequence[str]) -> Text:
    match event:
        case events.BlindsPosted():
            has_unnamed = len({state.button, *state.blind_seats}) < len(names)
            players = dealt_to(names) if has_unnamed and state.number == 1 else ""
            return sentences(players, _deal(event, state, names))
        case events.Acted():
            return _action(event, names[event.action.seat])
        case events.SatOut(seat):
            return _("{nick} sits out until they type {prefix}back.", nick=names[seat])
        case events.CameBack(seat):
            return _("{nick} is back.", nick=names[seat])
        case events.LeftHand(seat, folds=True):
            return _("{nick} folds and leaves the table.", nick=names[seat])
        case events.LeftHand(seat, plays_on=True):
            return _("{nick} leaves the table, but the all-in hand plays on.", nick=names[seat])
        case events.LeftHand(seat):
            return _("{nick} leaves the table.", nick=names[seat])
        case events.Returned(seat, n):
            return _("{nick} takes back {n} that nobody called.", nick=names[seat], n=n)
    return ""


def _deal(event: events.BlindsPosted, state: State, names: Sequence[str]) -> Text:
    (small, big), number = state.blind_seats, str(state.number)
    button = _("Hand {n}: {nick} has the button.", n=number, nick=names[state.button])
    if state.dead_button:
        button = _("Hand {n}: the button is on an empty seat.", n=number)
    if small is None:
        blinds = _("Blinds: no small one, {other} {big}.", other=names[big], big=event.big)
    else:
        # TRANSLATORS: {name} pays the small blind, {small}, and {other} the big one.
        blinds = _(
            "Blinds: {name} {small}, {other} {big}.",
            name=names[small],
            small=event.small,
            other=names[big],
            big=event.big,
        )
    return sentences(button, blinds)


def _action(event: events.Acted, nick: str) -> Text:
    action = event.action
    match action.verb:
        case Verb.FOLD if event.timed_out:
            return _("{nick} runs out of time and folds.", nick=nick)
        case Verb.FOLD:
            return _("{nick} folds.", nick=nick)
        case Verb.CHECK if event.timed_out:
            return _("{nick} runs out of time and checks.", nick=nick)
        case Verb.CHECK:
            return _("{nick} checks.", nick=nick)
        case Verb.CALL if event.all_in:
            return _("{nick} calls {n} and is all in.", nick=nick, n=action.added)
        case Verb.CALL:
            # TRANSLATORS: They match the bet, with {n} chips.
            return _("{nick} calls {n}.", nick=nick, n=action.added)
    if action.price and event.all_in:
        return _("{nick} raises to {n} and is all in.", nick=nick, n=action.to)
    if action.price:
        return _("{nick} raises to {n}.", nick=nick, n=action.to)
    if event.all_in:
        return _("{nick} bets {n} and is all in.", nick=nick, n=action.to)
    return _("{nick} bets {n}.", nick=nick, n=action.to)


def _result(state: State, happened: Sequence[Event], names: Sequence[str]) -> list[Say]:
    """The lines of a step that ends the hand, or that shows cards after it."""
    awarded = _only(events.Awarded, happened)
    if awarded and sum(not seat.folded for seat in state.seats) == 1:
        says = list(map(Say, _fold_out(state, happened, awarded[0], names)))
    else:
        says = list(map(Say, _streets(state, happened, names)))
        if says and not _only(events.BoardDealt, happened) and not _only(events.RanOut, happened):
            _extend(says, board(state.board))
        says += _showdown(happened, awarded, names)
    for ended in _only(events.HandEnded, happened):
        _extend(says, stacks(ended.stacks, names))
    return says


def _extend(says: list[Say], section: Text) -> None:
    says[-1] = replace(says[-1], text=sections(says[-1].text, section))


def _fold_out(
    state: State, happened: Sequence[Event], won: events.Awarded, names: Sequence[str]
) -> list[Text]:
    """The last fold and the win are one sentence. A bet that comes back is not worth a word."""
    told = [event for event in happened if not isinstance(event, events.Returned)]
    last = next((e for e in reversed(told) if isinstance(e, events.Acted | events.LeftHand)), None)
    ((winner, n),) = won.shares.items()
    fields: dict[str, Text | int] = {"other": names[winner], "n": n}
    match last:
        case events.LeftHand(seat, folds=True):
            win = _("{nick} leaves, and {other} wins the pot of {n}.", nick=names[seat], **fields)
        case events.Acted(Action(seat, Verb.FOLD), timed_out=True):
            win = _(
                "{nick} runs out of time and folds, and {other} wins the pot of {n}.",
                nick=names[seat],
                **fields,
            )
        case events.Acted(Action(seat, Verb.FOLD)):
            win = _("{nick} folds, and {other} wins the pot of {n}.", nick=names[seat], **fields)
        case _:
            last, win = None, _("{other} wins the pot of {n}.", **fields)
    before = [e for e in told if e is not last and not isinstance(e, events.SatOut)]
    lines = list(_streets(state, before, names)) or [""]
    after = (_news(event, state, names) for event in _only(events.SatOut, told))
    lines[-1] = sentences(lines[-1], Painted(win, Ink.BOLD), *after)
    return lines


def _showdown(
    happened: Sequence[Event], awarded: Sequence[events.Awarded], names: Sequence[str]
) -> list[Say]:
    if _only(events.TurnedUp, happened):
        says = [
            Say(line, pause=STREET_SECONDS if isinstance(event, events.RanOut) else 0)
            for event in happened
            if (line := _run_out(event, names))
        ]
        has_room = True
    else:
        hands = _hands(happened, {seat for event in awarded for seat in event.shares}, names)
        says = [Say(sections(*line)) for line in _in_lines(hands)]
        has_room = len(hands) % _PER_LINE > 0
    awards = list(_awards(awarded, names))
    if has_room and len(awards) == 1:
        _extend(says, awards[0])
        return says
    return says + [Say(sentences(*line)) for line in _in_lines(awards)]


def _in_lines(parts: Sequence[Text]) -> Iterator[Sequence[Text]]:
    return (parts[at : at + _PER_LINE] for at in range(0, len(parts), _PER_LINE))


def _hands(happened: Sequence[Event], winners: Container[int], names: Sequence[str]) -> list[Text]:
    """A winner's hand is named with their pot, and so not here."""
    hands = [
        _shown(event, names[event.player], is_named=event.player not in winners)
        for event in _only(events.Shown, happened)
    ]
    mucked = [names[event.player] for event in _only(events.Mucked, happened)]
    return [*hands, _mucks(mucked)] if mucked else hands


def _run_out(event: Event, names: Sequence[str]) -> Text:
    match event:
        case events.TurnedUp(hands, cards):
            holders = [sentences(names[i], painted(highest_first(hands[i]))) for i in hands]
            # TRANSLATORS: {hands} is "bob [A♠] [A♥] 82%, carol [K♠] [K♥] 18%".
            turned_up = _("Showdown: {hands}", hands=_with_chances(holders, hands, cards))
            return sections(turned_up, board(cards))
        case events.RanOut(cards, hands) if hands and len(cards) < 5:
            odds = _with_chances([names[seat] for seat in hands], hands, cards)
            return sections(_named_board(cards), odds)
        case events.RanOut(cards):
            return _named_board(cards)
    return ""


def _with_chances(
    holders: Sequence[Text], hands: Mapping[int, Sequence[Card]], cards: Sequence[Card]
) -> Text:
    """Only what is certain is called 0% or 100%."""
    shares = chances(list(hands.values()), cards)
    shown = (each if cards and each in (0, 1) else min(max(each, 0.01), 0.99) for each in shares)
    return joined(", ", map(sentences, holders, map(Percentage, shown)))


def _shown(event: events.Shown, nick: str, *, is_named: bool = True) -> Text:
    cards, hand = painted(highest_first(event.cards)), hand_name(event.strength)
    if is_named:
        return _("{nick} shows {cards}: {hand}", nick=nick, cards=cards, hand=hand)
    return _("{nick} shows {cards}", nick=nick, cards=cards)


def _mucks(nicks: Sequence[str]) -> Text:
    # TRANSLATORS: They give up a beaten hand without showing it.
    return ngettext("{names} mucks", "{names} muck", len(nicks), names=listed(nicks))


def _awards(awarded: Sequence[events.Awarded], names: Sequence[str]) -> Iterator[Text]:
    """One sentence for all the pots that go to the same players."""
    for winners, run in groupby(awarded, key=lambda event: list(event.shares)):
        won = list(run)
        pot, nick, made = _pots_won(won), names[winners[0]], won[0].strength
        if not made:
            yield Painted(_("{nick} wins {pot}.", nick=nick, pot=pot), Ink.BOLD)
            continue
        hand = hand_name(made)
        if len(winners) == 1:
            # TRANSLATORS: "bob wins the pot of 120 with a pair of kings."
            verdict = _("{nick} wins {pot} with {hand}.", nick=nick, pot=pot, hand=hand)
        else:
            totals = {seat: sum(event.shares[seat] for event in won) for seat in winners}
            shares = listed(_("{name} ({n})", name=names[seat], n=n) for seat, n in totals.items())
            verdict = _("{names} share {pot} with {hand}.", names=shares, pot=pot, hand=hand)
        kicker = deciding_card(made, won[0].runner_up)
        decides = kicker and _("The {rank} decides.", rank=kicker)
        yield sentences(Painted(verdict, Ink.BOLD), decides)


def _pots_won(won: Sequence[events.Awarded]) -> Text:
    n, first = sum(sum(event.shares.values()) for event in won), won[0]
    if len(won) == first.pots:
        # TRANSLATORS: Each pot is the object of "wins" or "share".
        return _("the pot of {n}", n=n)
    if len(won) == 1:
        return _("a side pot of {n}", n=n) if first.pot else _("the main pot of {n}", n=n)
    return _("side pots of {n} in all", n=n) if first.pot else _("pots of {n} in all", n=n)


def retell(state: State, names: Sequence[str]) -> Text:
    """A finished hand, as the channel saw it."""
    paid = [0] * len(state.seats)
    for seat, blind in zip(state.blind_seats, (state.blinds.small, state.blinds.big), strict=True):
        if seat is not None:
            paid[seat] = min(blind, state.seats[seat].started_with)
    posted = events.BlindsPosted(*(0 if seat is None else paid[seat] for seat in state.blind_seats))
    streets = {0: [_deal(posted, state, names)]}
    streets |= {cards: [_named_board(state.board[:cards])] for cards in range(3, state.showing + 1)}
    for action in state.actions:
        paid[action.seat] += action.added
        all_in = paid[action.seat] == state.seats[action.seat].started_with
        streets[action.board].append(_action(events.Acted(action, all_in), names[action.seat]))
    hands, wins = [], []
    for index, player in enumerate(state.seats):
        if player.shown:
            made = strength(player.cards + state.board)
            hands.append(_shown(events.Shown(index, player.cards, made), names[index]))
        elif index in state.mucked:
            hands.append(_mucks([names[index]]))
        if player.won:
            win = ngettext(
                "{nick} wins {n} chip.", "{nick} wins {n} chips.", player.won, nick=names[index]
            )
            wins.append(win)
    ending = sentences(*wins), stacks([player.stack for player in state.seats], names)
    return sections(*(sentences(*street) for street in streets.values()), *hands, *ending)


def holding(event: HoleCards) -> Say:
    cards = _("Your cards: {cards}", cards=painted(highest_first(event.cards)))
    # TRANSLATORS: {hand} is "a pair of kings".
    made = _("You have {hand}.", hand=held(event.cards, event.board)) if event.board else ""
    kind = Kind.REMINDER if event.prompts else Kind.HAND
    return Say(sections(cards, board(event.board), made), event.seat, kind)


def board(cards: Sequence[Card]) -> Text:
    # TRANSLATORS: The community cards.
    return _("Board: {cards}", cards=painted(cards)) if cards else ""


def _named_board(cards: Sequence[Card]) -> Text:
    # TRANSLATORS: After a board of three cards. With four it is the turn, with five the river.
    streets = {3: _("(the flop)"), 4: _("(the turn)"), 5: _("(the river)")}
    return sentences(board(cards), streets[len(cards)])


def prompt(state: State, names: Sequence[str], *, with_board: bool = True) -> Text:
    if state.over:
        return ""
    pot = _("Pot: {n}", n=state.pot)
    return sections(board(state.board) if with_board else "", pot, turn(state, names))


def turn(state: State, names: Sequence[str]) -> Text:
    if state.turn is None:
        return _("The hand is over.")
    open_ = choices(state, state.turn)
    name, stack, n = names[state.turn], state.seats[state.turn].stack, open_.to_call
    if not state.price:
        # TRANSLATORS: The choices after "Turn: bob (470):". These are ordinary words, not commands.
        offer = _("check, or bet {least} or more", least=open_.least)
    elif not n:
        offer = _("check, or raise to {least} or more", least=open_.least)
    elif n == stack:
        offer = _("{n} to call, which is all in", n=n)
    elif open_.no_raise is not None:
        offer = _("{n} to call", n=n)
    elif open_.least == open_.most:
        offer = _("{n} to call, or go all in", n=n)
    else:
        offer = _("{n} to call, raise to {least} or more", n=n, least=open_.least)
    # TRANSLATORS: {offer} is "30 to call, raise to 50 or more".
    return _("Turn: {name} ({stack}): {offer}", name=on_turn(name), stack=stack, offer=offer)


def stacks(amounts: Sequence[int], names: Sequence[str]) -> Text:
    each = (_("{name} {n}", name=name, n=n) for name, n in zip(names, amounts, strict=True))
    return _("Stacks: {stacks}", stacks=joined(", ", each))


def answer(topic: Topic, state: State, names: Sequence[str]) -> Text:
    if topic is Topic.TURN:
        return prompt(state, names) or turn(state, names)
    if state.over:
        return sections(board(state.board), stacks([seat.stack for seat in state.seats], names))
    seats = _("Stacks: {stacks}", stacks=joined(", ", map(_seat, state.seats, names)))
    if topic is Topic.STACKS:
        return seats
    if topic is Topic.POT:
        return sections(board(state.board), _pots(state, names))
    blinds = _("Blinds: {small}/{big}", small=state.blinds.small, big=state.blinds.big)
    button = "" if state.dead_button else _("Button: {name}", name=names[state.button])
    return sections(
        blinds, button, seats, board(state.board), _pots(state, names), turn(state, names)
    )


def _seat(seat: HoldemSeat, name: str) -> Text:
    if not seat.contends:
        return _("{name} {n} (folded)", name=name, n=seat.stack)
    if seat.all_in:
        return _("{name} {n} (all in)", name=name, n=seat.stack)
    if seat.bet:
        # TRANSLATORS: {n} is the stack, and {bet} what they have bet in this round.
        return _("{name} {n} (bet {bet})", name=name, n=seat.stack, bet=seat.bet)
    return _("{name} {n}", name=name, n=seat.stack)


def _pots(state: State, names: Sequence[str]) -> Text:
    whole = _("Pot: {n}", n=state.pot)
    parts = pots(state.seats)
    if len(parts) == 1 or not any(seat.all_in for seat in state.seats):
        return whole
    main, *sides = parts
    side_pots = (
        # TRANSLATORS: {names} can win it.
        _(
            "Side pot: {n} for {names}",
            n=side.amount,
            names=listed((names[i] for i in side.seats if i in state.contenders), "or"),
        )
        for side in sides
        if set(side.seats) & set(state.contenders)
    )
    return sections(whole, _("Main pot: {n}", n=main.amount), *side_pots)


def hand_name(strength: int) -> Text:
    return poker_hands.hand_name(Value.of(strength))


def deciding_card(winner: int, runner_up: int) -> Text:
    return poker_hands.deciding_card(Value.of(winner), Value.of(runner_up)) if runner_up else ""


def held(cards: Sequence[Card], board: Sequence[Card]) -> Text:
    """For its holder, who might take the board's hand for their own."""
    mine = strength((*cards, *board))
    name = hand_name(mine)
    if category(mine) > Category.HIGH_CARD and name == hand_name(strength(board)):
        # TRANSLATORS: The community cards make this hand by themselves.
        return _("{hand}, on the board", hand=name)
    return name


def highest_first(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=RANK.__getitem__, reverse=True)


def explain(state: State, seat: int, objection: Objection, names: Sequence[str]) -> Text:
    match objection:
        case rules.OutOfHand() | rules.NotYourTurn() if state.seats[seat].away:
            return _("You are sitting out. {prefix}back deals you in again.")
        case rules.HandOver():
            return _("This hand is over.")
        case rules.OutOfHand():
            return _("You are out of this hand.")
        case rules.AlreadyAllIn():
            return _("You are all in, so your hand plays to the end by itself.")
        case rules.NotYourTurn(turn):
            return _("It is {other}'s turn.", other=names[turn])
        case notation.OtherPrice(0):
            return _("There is nothing to call. Type {prefix}check, or name a {prefix}bet.")
        case rules.MustPay(n) | notation.OtherPrice(n):
            return _("It costs {n} to stay in. Type {prefix}call or {prefix}fold.", n=n)
        case rules.NotReopened():
            return _(
                "Nobody has made a full raise since your last move, so you may only {prefix}call "
                "or {prefix}fold."
            )
        case rules.NobodyToRaise():
            return _("Nobody could call a raise. Type {prefix}call or {prefix}fold.")
        case rules.TooLittle(n) if n == rules.choices(state, seat).most:
            return _("You have too few chips for anything but {prefix}allin as a bet or raise.")
        case rules.TooLittle(n) if state.price:
            return _("The smallest raise is to {n}: {prefix}raise {n}.", n=n)
        case rules.TooLittle(n):
            return _("The smallest bet is {n}: {prefix}bet {n}.", n=n)
        case rules.TooMuch(n):
            return _("Your chips only reach to {n}. {prefix}allin puts them all in.", n=n)
        case rules.NothingToShow():
            return _("You can show a hand just after it has won unseen or been mucked.")
    least = rules.choices(state, seat).least
    if state.price:
        # TRANSLATORS: Keep `min` `half` `pot`.
        return _("Say how much: {prefix}raise {n} or more, or min, half or pot.", n=least)
    # TRANSLATORS: Keep `min` `half` `pot`.
    return _("Say how much: {prefix}bet {n} or more, or min, half or pot.", n=least)


class HoldemWording(Wording[State]):
    def narrate(self, state: State, events: Sequence[Event], scene: Scene) -> list[Say]:
        return narrate(state, events, scene.names)

    def retell(self, state: State, scene: Scene) -> Text:
        return retell(state, scene.names)

    def warn(self, warning: Event) -> Text:
        return _("Your hand is folded when the time is up.")

    def explain(self, state: State, seat: int, objection: Objection, scene: Scene) -> Text:
        return explain(state, seat, objection, scene.names)
