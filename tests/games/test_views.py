"""Random games of every kind, played only from what `Game.view` offers."""

import random
from collections import Counter
from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from sopel_casino.games.catalog import GAMES
from sopel_casino.games.events import Refused
from sopel_casino.games.game import Circumstances, Entrant, Typed
from sopel_casino.games.uno.cards import FACES

NICKS = ("ann", "b[o]b", "uno", "dee")
HOUSE = {"hand_size": 3, "seven_zero": True, "mixed_stacking": True, "play_on": True}
KINDS = {
    "uno": ("uno", "classic", {"hand_size": 3}, 3),
    "uno with house rules": ("uno", "official", HOUSE, 12),
    "blackjack": ("blackjack", "dealer", {"insurance": True}, 60),
    "duel": ("blackjack", "duel", {}, 15),
    "poker": ("poker", "draw", {}, 5),
    "holdem": ("holdem", "cash", {}, 25),
}
EVERY_KIND = pytest.mark.parametrize("kind", KINDS)


def typed(game, command):
    name, _, words = command.partition(" ")
    return Typed(next(move.verb for move in game.commands.moves if move.name == name), words)


def commands(offer):
    if offer.amounts is None:
        return [offer.command]
    sizes = {offer.amounts.least, offer.amounts.most, *(size for _, size in offer.amounts.usual)}
    return [f"{offer.command} {size}" for size in sorted(sizes)]


def positions(kind):
    """The game, a state and what the table knows, after each step."""
    name, variant, chosen, games = KINDS[kind]
    game = GAMES[name]
    settings = {option.name: option.default for option in game.options} | chosen
    for seed in range(games):
        rng = random.Random(seed)
        seats = range(rng.randint(2, 4))
        around = Circumstances(0, rng.choice((15, 500)), dict(zip(NICKS, seats, strict=False)))
        entrants = [Entrant(stake=rng.choice((20, 90, 400))) for _ in seats]
        state = game.deal(variant, settings, entrants, b"%d" % seed).state
        for _ in range(40):
            yield game, state, around
            if game.outcome(state):
                break
            seat, roll = rng.choice(seats), rng.random()
            if roll < 0.02:
                state = game.leave(state, seat, around).state
            elif roll < 0.08:
                state = game.timeout(state, around).state
            else:
                if roll < 0.8 or not game.view(state, seat, around).offers:
                    seat = rng.choice(game.view(state, None, around).on_turn)
                command = rng.choice(commands(rng.choice(game.view(state, seat, around).offers)))
                state = game.move(state, seat, typed(game, command), around).state


def attempts(game, state, seat):
    """Far more than is legal, and made without the view."""
    words = {"": [""]}
    if game.name == "uno":
        cards = [str(card).lower() for card in {*state.seats[seat].hand, FACES[5]}]
        ends = [" ".join(end) for end in product(("", *"rgby", *NICKS), ("", "uno"))]
        words["play"] = [" ".join(f"{card} {end}".split()) for card in cards for end in ends]
        words |= {"colour": ends, "challenge": ["", "wd"]}
    elif game.name == "poker":
        places = ["".join(each) for each in product(*(("", digit) for digit in "12345"))]
        words |= {"draw": places, "keep": places}
    elif game.name == "holdem":
        sizes = ["min", "pot", "3x", "2/3", "by 10", "all", *map(str, (*range(0, 95, 5), 19, 401))]
        words |= {"bet": sizes, "raise": sizes}
    return [
        Typed(move.verb, each)
        for move in game.commands.moves
        for each in words.get(move.verb, [""])
    ]


@EVERY_KIND
def test_every_offered_move_is_accepted_and_every_accepted_move_is_offered(kind):
    verbs = set()
    for game, state, around in positions(kind):
        assert game.view(state, None, around).offers == ()
        for seat in range(len(state.seats)):
            offers = game.view(state, seat, around).offers
            offered = [command for offer in offers for command in commands(offer)]
            results = [game.move(state, seat, typed(game, each), around).state for each in offered]
            verbs |= {command.split()[0] for command in offered}
            for attempt in attempts(game, state, seat):
                try:
                    result = game.move(state, seat, attempt, around).state
                except Refused:
                    continue
                assert result in results or any(
                    offer.amounts.least
                    <= result.actions[len(state.actions)].to
                    <= offer.amounts.most
                    for offer in offers
                    if offer.amounts
                ), (attempt, offered)
    assert verbs == set(VERBS[kind].split())


VERBS = {
    "uno": "play draw pass colour",
    "uno with house rules": "play draw pass colour call challenge",
    "blackjack": "card enough double split surrender insure no",
    "duel": "card enough",
    "poker": "draw keep fold",
    "holdem": "fold check call bet raise allin show",
}


def with_other_secrets(game, state, reader):
    """The same position, with another card for each that the reader may not see."""
    seats = list(state.seats)
    others = [index for index in range(len(seats)) if index != reader]
    if game.name == "uno":
        for index in (other for other in others if not (state.ending and seats[other].playing)):
            seats[index] = replace(seats[index], hand=FACES[:1] * len(seats[index].hand))
        attack = state.attack and replace(state.attack, hand=())
        return replace(state, seats=seats, deck=FACES[:1] * len(state.deck), attack=attack, key=b"")
    if game.name == "poker":
        return replace(state, deck=())
    if game.name == "holdem":
        for index in others:
            cards = seats[index].cards if seats[index].shown else ("?", "?")
            seats[index] = replace(seats[index], cards=cards, will_fold=False, will_pay=None)
        return replace(state, seats=seats, full_board=state.board, key=b"")
    for index in others if state.rules.duel else ():
        if seats[index].conceded or not state.is_over:
            (hand,) = seats[index].hands
            hand = replace(hand, cards=("2♣",) * len(hand.cards))
            seats[index] = replace(seats[index], hands=(hand,))
    dealer = state.dealer if state.is_over else replace(state.dealer, cards=state.dealer.cards[:1])
    return replace(state, seats=tuple(seats), dealer=dealer, shoe=())


@EVERY_KIND
def test_no_view_depends_on_a_card_that_its_reader_may_not_see(kind):
    for game, state, around in positions(kind):
        for reader in (None, *range(len(state.seats))):
            view = game.view(state, reader, around)
            assert view == game.view(with_other_secrets(game, state, reader), reader, around)
            assert msgspec.json.encode(view)


@EVERY_KIND
def test_a_reader_sees_their_whole_hand_and_offers_name_only_its_cards(kind):
    for game, state, around in positions(kind):
        for reader in range(len(state.seats)):
            view = game.view(state, reader, around)
            hands = view.seats[reader].hands
            held = Counter(card.name for hand in hands for card in hand.cards)
            assert not any(hand.hidden for hand in hands)
            assert all(Counter(offer.cards) <= held for offer in view.offers)
            assert view.offers or reader not in view.on_turn
            assert bool(view.on_turn) == (game.outcome(state) is None)
