"""What the casino says about itself: faults, breaks and limits."""

from collections.abc import Sequence

from sopel_casino.core.messages import Obstacle
from sopel_casino.core.phrases import Text, _, sections
from sopel_casino.core.text import quoted
from sopel_casino.tables.describing import label, listing
from sopel_casino.tables.table import Table

DATABASE_DOWN = _("That did not go through: my database is unavailable. Nothing is lost; try soon.")
DATABASE_SILENT = _(
    "My database is not answering, so the games wait and no clock runs. I will get to what you "
    "typed when it is back."
)
FAULT = _("Something went wrong on my side, and that did not go through. It is in my log.")
BROKEN = _("Something went wrong with this game, so I have closed it. Any stakes go back.")
UNREADABLE = _("I could not read the saved game, so I have closed it. Any stakes go back.")
EXPIRED = _("The game could not go on within a day, so I have closed it. Any stakes go back.")
NEEDS_PRIVACY = _("The answer is for your eyes only, and no private line reaches you.")
SLOW_DOWN = _("That is a lot of commands. I will skip some for a moment; your moves still count.")
NO_SHARED_CHANNEL = _("To play in private, join a channel where I offer that game.")
# TRANSLATORS: A record is a player's scores and wallet, not a best score.
PRIVATE_TABLE_ELSEWHERE = _("Your record has a private table on another connection.")
PRIVATE_TABLES_FULL = _("All my private tables are taken. Play in a channel, or try again soon.")
TABLE_GONE = _("That table has closed.")
NO_SUCH_SEAT = _("You have no seat at such a table.")
SLOW_MOVES_IN_PRIVATE = _("A slow game takes its moves in private: send me that as a message.")
JUST_ARRIVED = _("I have only just come in. The game goes on in a moment.")
CONGESTED = _("I am still catching up with this channel. Try again in a moment.")


def in_case_missed(result: Text) -> Text:
    return _("In case it was missed, the last game ended: {result}", result=result)


def muted(*, needs_account: bool) -> Text:
    if needs_account:
        return _(
            "The channel lets only logged-in users speak, so the game waits and no clock runs. An "
            "operator can lift that mode, or my owner can give me an account."
        )
    # TRANSLATORS: Voice is IRC's mode +v.
    return _(
        "The channel does not let me speak, so the game waits and no clock runs. An operator "
        "can give me voice."
    )


def is_back(obstacle: Obstacle | None) -> Text:
    if obstacle is None:
        return _("My database is back.")
    if obstacle is Obstacle.MUTED:
        return _("I can speak here again.")
    if obstacle is Obstacle.SILENT:
        return _("The server is answering again.")
    return _("I am back.")


def play_in_a_channel(game: str) -> Text:
    return _("Games are played in a channel. Type {prefix}{command} there.", command=game)


def no_such_subcommand(word: str) -> Text:
    return _("I do not know {word}. {prefix}casino lists the commands.", word=quoted(word))


def which_table(tables: Sequence[Table], command: str) -> Text:
    example = min((table.ordinal for table in tables if table.is_open), default=1)
    # TRANSLATORS: Keep `table`.
    question = _(
        "Which one? Name it, as in {prefix}{command} table {n}.", command=command, n=example
    )
    return sections(question, listing(tables))


def name_the_slow_game(command: str) -> Text:
    # TRANSLATORS: Keep `slow`.
    return _("If you mean your slow game, type {prefix}{command} slow.", command=command)


def no_such_table(tables: Sequence[Table]) -> Text:
    return sections(_("There is no such table here."), listing(tables))


def no_room(tables: Sequence[Table]) -> Text:
    return sections(_("There is no room for another table. Join one, or wait."), listing(tables))


def seated_elsewhere(nick: str, table: Table) -> Text:
    if table.is_slow:
        return _("{nick} has a slow game already, in {channel}.", nick=nick, channel=table.channel)
    return _("{nick} has a seat already, at {table}.", nick=nick, table=label(table))
