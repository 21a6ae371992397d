"""`sopel-casino verify`: check a shuffle from the words that `!fair` printed."""

import argparse

from sopel_casino.cli.subcommand import CommandError
from sopel_casino.core.text import quoted
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.fairness import Proof, commitment, hand_key, shuffled
from sopel_casino.games.stacks import StackedGame

_CARDS_PER_LINE = 13


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="+", metavar="WORD", help="what !fair printed after `verify`"
    )
    parser.add_argument(
        "--hand",
        type=int,
        metavar="N",
        help="at a table whose one seed deals many hands, which of them (default: 1)",
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        proof = Proof.read(" ".join(arguments.words).split())
    except ValueError as error:
        raise CommandError(f"FAILED: {error}") from error
    game = next((game for game in GAMES.values() if proof.deck in game.decks), None)
    if game is None:
        raise CommandError(f"FAILED: this release knows no deck called {quoted(proof.deck)}")
    key, has_hands = proof.key, isinstance(game, StackedGame)
    if arguments.hand is not None and not (has_hands and arguments.hand > 0):
        raise CommandError("--hand takes a number from 1, and only for a table of many hands")
    if has_hands:
        key = hand_key(key, arguments.hand or 1)
    cards = [f"[{card}]" for card in shuffled(game.decks[proof.deck], key)]
    print(f"OK: the seed has the hash {commitment(proof.seed)}.")
    print("Compare that with the hash that !fair showed before the deal.")
    if has_hands:
        print(f"This is hand {arguments.hand or 1}; --hand N shows another.")
    print(f"The {len(cards)} cards, in the order they were dealt:")
    for start in range(0, len(cards), _CARDS_PER_LINE):
        print(*cards[start : start + _CARDS_PER_LINE])
    return 0
