"""Everything that players read at hold'em, apart from a hint's reasons, which are in `advice`.

`narrate` makes a line for each action and two or so for a showdown, and ends the last one with the
prompt. After it come the table as it stands, the names of hands, why a move was refused, and the
help.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Painted, Text, _, joined, listed, sections, sentences
from sopel_casino.core.text import Ink
from sopel_casino.games import poker_hands
from sopel_casino.games.cards import RANK, Card, painted
from sopel_casino.games.events import Asked, Event, Objection, Topic
from sopel_casino.games.holdem import advice, events, notation, rules
from sopel_casino.games.holdem.engine import pots
from sopel_casino.games.holdem.events import HoleCards
from sopel_casino.games.holdem.ranking import category, deciding_ranks, strength
from sopel_casino.games.holdem.rules import HoldemSeat, State, Verb, blind_seats, choices
from sopel_casino.games.poker_hands import Category
from sopel_casino.games.wording import Say, Scene, Wording

_PER_LINE = 3


def narrate(state: State, happened: Sequence[Event], names: Sequence[str]) -> list[Say]:
    """Private lines come first, so that a player has their cards by the time of the prompt."""
    says = [say for event in happened if (say := _aside(event, state, names))]
    lines = list(_streets(state, happened, names))
    has_board = any(isinstance(event, events.BoardDealt) for event in happened)
    if any(isinstance(event, events.HandEnded | events.Shown) for event in happened):
        if lines and not has_board and any(seat.shown for seat in state.seats):
            lines[-1] = sections(lines[-1], board(state.board))
        return says + [Say(line, kind=Kind.RESULT) for line in _result(lines, happened, names)]
    if lines:
        says += map(Say, lines[:-1])
        says.append(Say(lines[-1], prompt=prompt(state, names, with_board=not has_board)))
    return says


def _aside(event: Event, state: State, names: Sequence[str]) -> Say | None:
    match event:
        case events.HoleCards():
            return holding(event)
        case events.FoldWaits(seat):
            return Say(_("You will fold when your turn comes."), seat)
        case events.Hinted(seat, decision):
            return Say(advice.hint(state, seat, decision), seat)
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
            line, news = sections(sentences(*news), board(event.board)), []
        else:
            news.append(_news(event, state, names))
    if last := sections(line, sentences(*news)):
        yield last


def _news(event: Event, state: State, names: Sequence[str]) -> Text:
    match event:
        case events.BlindsPosted():
            return _deal(event, state, names)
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
    small, big = blind_seats(len(state.seats))
    # TRANSLATORS: {name} pays the small blind, {small}, and {other} the big one.
    opening = _(
        "Hand {n}: {nick} has the button. Blinds: {name} {small}, {other} {big}.",
        n=str(state.number),
        nick=names[state.button],
        name=names[small],
        small=event.small,
        other=names[big],
        big=event.big,
    )
    how = _(
        "On your turn type {prefix}check, {prefix}call, {prefix}bet {n}, {prefix}raise {n} or "
        "{prefix}fold.",
        n=2 * state.blinds.big,
    )
    return sentences(opening, how if state.number == 1 else "")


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


def _result(lines: list[Text], happened: Sequence[Event], names: Sequence[str]) -> list[Text]:
    hands = [_shown(event, names) for event in happened if isinstance(event, events.Shown)]
    pots = [event for event in happened if isinstance(event, events.Awarded)]
    awards = [_award(event, before, names) for before, event in pairwise([None, *pots]) if event]
    if not hands:  # a pot that nobody fought for needs no line of its own
        awards[:1] = [sentences(*lines[-1:], *awards[:1])]
        lines = lines[:-1]
    showdown = [sections(*hands[at : at + _PER_LINE]) for at in range(0, len(hands), _PER_LINE)]
    showdown += [sentences(*awards[at : at + _PER_LINE]) for at in range(0, len(awards), _PER_LINE)]
    if len(showdown) > 1 and len(hands) % _PER_LINE and len(awards) == 1:
        showdown[-2:] = [sections(*showdown[-2:])]  # the last line of hands has room
    lines += showdown
    for event in happened:
        if isinstance(event, events.HandEnded):
            lines[-1] = sections(lines[-1], stacks(event.stacks, names))
    return lines


def _shown(event: events.Shown, names: Sequence[str]) -> Text:
    nick, cards = names[event.player], painted(highest_first(event.cards))
    return _("{nick} shows {cards}: {hand}", nick=nick, cards=cards, hand=hand_name(event.strength))


def _award(event: events.Awarded, before: events.Awarded | None, names: Sequence[str]) -> Text:
    n = sum(event.shares.values())
    if event.pots == 1:
        # TRANSLATORS: Each pot is the object of "wins" or "share".
        pot = _("the pot of {n}", n=n)
    else:
        pot = _("a side pot of {n}", n=n) if event.pot else _("the main pot of {n}", n=n)
    nick = names[next(iter(event.shares))]
    is_named_already = (
        before and len(event.shares) == 1 and before.shares.keys() == event.shares.keys()
    )
    if not event.strength or is_named_already:
        return Painted(_("{nick} wins {pot}.", nick=nick, pot=pot), Ink.BOLD)
    hand = hand_name(event.strength)
    if len(event.shares) == 1:
        # TRANSLATORS: "bob wins the pot of 120 with a pair of kings."
        verdict = _("{nick} wins {pot} with {hand}.", nick=nick, pot=pot, hand=hand)
    else:
        shares = (_("{name} ({n})", name=names[i], n=share) for i, share in event.shares.items())
        verdict = _("{names} share {pot} with {hand}.", names=listed(shares), pot=pot, hand=hand)
    kicker = deciding_card(event.strength, event.runner_up)
    return sentences(Painted(verdict, Ink.BOLD), kicker and _("The {rank} decides.", rank=kicker))


def holding(event: HoleCards) -> Say:
    cards = _("Your cards: {cards}", cards=painted(highest_first(event.cards)))
    # TRANSLATORS: {hand} is "a pair of kings".
    made = _("You have {hand}.", hand=held(event.cards, event.board)) if event.board else ""
    kind = Kind.REMINDER if event.prompts else Kind.HAND
    return Say(sections(cards, board(event.board), made), event.seat, kind)


def board(cards: Sequence[Card]) -> Text:
    # TRANSLATORS: The community cards.
    return _("Board: {cards}", cards=painted(cards)) if cards else ""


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
        offer = _("check or bet")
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
    return _("Turn: {name} ({stack}): {offer}", name=name, stack=stack, offer=offer)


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
    button = _("Button: {name}", name=names[state.button])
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
    return poker_hands.hand_name(_value(strength))


def deciding_card(winner: int, runner_up: int) -> Text:
    return poker_hands.deciding_card(_value(winner), _value(runner_up)) if runner_up else ""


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


def _value(strength: int) -> poker_hands.Value:
    return poker_hands.Value(category(strength), tuple(deciding_ranks(strength)))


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
            return _("The smallest raise is to {n}: {prefix}raise to {n}.", n=n)
        case rules.TooLittle(n):
            return _("The smallest bet is {n}: {prefix}bet {n}.", n=n)
        case rules.TooMuch(n):
            return _("Your chips only reach to {n}. {prefix}allin puts them all in.", n=n)
        case rules.NothingToShow():
            # TRANSLATORS: It won because everyone else folded.
            return _("You can only show a hand that has just won unseen.")
    least = rules.choices(state, seat).least
    if state.price:
        # TRANSLATORS: Keep `min` `half` `pot`.
        return _("Say how much: {prefix}raise to {n} or more, or min, half or pot.", n=least)
    # TRANSLATORS: Keep `min` `half` `pot`.
    return _("Say how much: {prefix}bet {n} or more, or min, half or pot.", n=least)


# TRANSLATORS: Keep `c` `min` `half` `pot` `check` `call` `fold` `raise`.
_MOVES = _(
    "On your turn: {prefix}check passes when there is no bet, {prefix}call matches one, and c does "
    "whichever applies. {prefix}bet 40, {prefix}raise 40 (by 40) or {prefix}raise to 100 put in "
    "more; min, half and pot work as amounts. {prefix}allin bets everything, "
    "{prefix}fold gives up. Alone on a line, check, call, fold and raise 40 need no prefix."
)
_RANKING = _(
    "Hands, from the best: straight flush, four of a kind, full house, flush, straight, three of a "
    "kind, two pair, pair, high card. Between equal hands the highest other cards decide; suits "
    "never do."
)
_HELP: dict[str, list[Text]] = {
    "": [
        _(
            "Hold'em: make the best five cards from your own two and the five on the board, or bet "
            "so that everyone else folds. {prefix}holdem opens a free table, {prefix}holdem 500 "
            "one where you bet 500 of your chips, and {prefix}holdem tournament a sit-and-go."
        ),
        _MOVES,
        _(
            "{prefix}hand shows your cards, {prefix}status the table, and {prefix}hint a good move "
            "at a free table. More: {prefix}holdem help rules, {prefix}holdem help hands."
        ),
    ],
    "rules": [
        _(
            "The two players after the button must bet the blinds, and these move on each hand. "
            "There is a round of betting after the deal, and after the board has three, four and "
            "five cards. A round ends when everyone has matched the highest bet or folded."
        ),
        _(
            "A bet is at least the big blind, and a raise at least as large as the last one. You "
            "can always go all in for less, and then win from each player only as much as you put "
            "in; the others play for a side pot."
        ),
    ],
    "moves": [_MOVES],
    "hands": [_RANKING],
}


class HoldemWording(Wording[State]):
    def narrate(self, state: State, events: Sequence[Event], scene: Scene) -> list[Say]:
        return narrate(state, events, scene.names)

    def warn(self, warning: Event) -> Text:
        return _("Your hand is folded when the time is up.")

    def explain(self, state: State, seat: int, objection: Objection, scene: Scene) -> Text:
        return explain(state, seat, objection, scene.names)

    def help(self, topic: str) -> list[Text]:
        return _HELP.get(topic, _HELP[""])
