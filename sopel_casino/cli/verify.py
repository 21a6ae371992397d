"""`sopel-casino verify`: check a shuffle from the words that `!fair` printed."""

import argparse

from sopel_casino.cli.errors import CommandError
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.fairness import Proof, commitment
from sopel_casino.games.shuffle import shuffled
from sopel_casino.text import quoted

_CARDS_PER_LINE = 13


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="+", metavar="WORD", help="what !fair printed after `verify`"
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        proof = Proof.read(" ".join(arguments.words).split())
    except ValueError as error:
        raise CommandError(f"FAILED: {error}") from error
    decks = {name: cards for game in GAMES.values() for name, cards in game.decks.items()}
    if proof.deck not in decks:
        raise CommandError(f"FAILED: this release knows no deck called {quoted(proof.deck)}")
    cards = [f"[{card}]" for card in shuffled(decks[proof.deck], proof.key)]
    print(f"OK: the seed has the hash {commitment(proof.seed)}.")
    print("Compare that with the hash that !fair showed before the deal.")
    print(f"The {len(cards)} cards, in the order they were dealt:")
    for start in range(0, len(cards), _CARDS_PER_LINE):
        print(*cards[start : start + _CARDS_PER_LINE])
    return 0
