"""`!fair` and `!cut`."""

from sopel_casino.chat.people import Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.games.fairness import commitment
from sopel_casino.store.saved import SavedTables
from sopel_casino.tables.change import Change
from sopel_casino.tables.model import Table
from sopel_casino.text import quoted

CUT_BYTES = 24
ONLOOKERS_CUTS = 5
MOST_CUTS = 20


def show(change: Change, request: Request) -> None:
    table, prefix = change.table, change.prefix
    if table is not None and request.word() != "last":
        cutting = "" if table.is_dealt else f" {prefix}cut <word> stirs your own word in."
        change.say(
            f"This game's seed has the SHA-256 hash {commitment(table.seed)} | "
            f"{prefix}fair reveals the seed once the game is over.{cutting}"
        )
        return
    assert request.channel is not None
    with change.house.database.read() as connection:
        proof = SavedTables(connection, change.house.policy.bot_name).proof(request.channel)
    if proof is None:
        change.say(f"No game has finished here yet. Ask {prefix}fair in a lobby, and again after.")
    else:
        change.say(f"To check the last game's shuffle, run: sopel-casino verify {proof}")


def cut(change: Change, table: Table, request: Request) -> None:
    person = request.person
    if table.is_dealt:
        raise Refusal(f"The cards are dealt. {change.prefix}cut works while a lobby is open.")
    if not request.words or len(request.words[0].encode()) > CUT_BYTES:
        raise Refusal(f"Give one word of up to {CUT_BYTES} bytes, like {change.prefix}cut banana.")
    # Onlookers cannot use up the players' say in the shuffle.
    most = MOST_CUTS if table.seat_of(person.contact) else ONLOOKERS_CUTS
    if person.contact not in table.cuts and len(table.cuts) >= most:
        raise Refusal("This deck has been cut enough.")
    table.cuts[person.contact] = request.words[0]
    change.say(
        f"{person.nick} cuts the deck with {quoted(request.words[0])}. | "
        f"Seed hash: {commitment(table.seed)}"
    )
