"""A sensible move for whoever is awaited, at a table in a channel or in private."""

from tests.support.player import Player

BOT = "Casino"


def tables(chat):
    """All of them, the resting and the private too."""
    return [live.table for live in chat.runtime.casino.tables]


def table_at(chat, target, nick):
    """The one there that knows `nick`, or else the newest, an open one first."""
    here = tables_at(chat, target, nick)
    return max(here, key=lambda t: (knows(t, nick), t.is_open, t.waits_since), default=None)


def tables_at(chat, target, nick):
    """By their numbers."""
    here = (
        table
        for table in tables(chat)
        if ((table.guest.nick, BOT) == (nick, target) if table.guest else table.channel == target)
    )
    return sorted(here, key=lambda table: table.ordinal)


def knows(table, nick):
    return any(member.nick == nick for member in table.members)


def next_move(chat, table, dice):
    """Who moves, and what they type."""
    seat = table.seats[table.waiting().seats[0]]
    if table.game_name == "poker":
        return seat.nick, dice.choice(["!draw 14", "!keep"])
    to_them = (line for line in reversed(chat.heard) if line.target in (seat.nick, table.channel))
    if table.game_name == "blackjack":
        prompt = next(
            line.text for line in to_them if seat.nick in line.text.partition("Turn: ")[2]
        )
        extras = [word for word in ("!double", "!surrender") if word in prompt]
        if "!insure" in prompt:
            return seat.nick, dice.choice(["!insure", "!no"])
        return seat.nick, dice.choice(
            ["!hit", "!stand", "!stand", *extras, *["!split"] * 9 * ("!split" in prompt)]
        )
    hand = next(line.text for line in to_them if "Playable: " in line.text)
    move = Player(seat.nick).respond(hand, private=True)
    if table.settings["seven_zero"] and move[4:5] == "7":
        other = dice.choice([other for other in table.seats if not (other.left or other is seat)])
        move = f"{move[:5]} {other.nick}{move[5:]}"
    return seat.nick, move
