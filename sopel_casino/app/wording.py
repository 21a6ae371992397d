"""What the casino says about itself: faults, breaks and limits."""

from sopel_casino.core.messages import Obstacle
from sopel_casino.core.phrases import Text, _
from sopel_casino.core.text import quoted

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
CONGESTED = _("I am still catching up with this channel. Try again in a moment.")


def in_case_missed(result: Text) -> Text:
    return _("In case it was missed, the last game ended: {result}", result=result)


def cannot_play(obstacle: Obstacle) -> Text:
    if obstacle is Obstacle.MUTED:
        # TRANSLATORS: Voice is IRC's mode +v.
        return _(
            "The channel does not let me speak, so the game waits and no clock runs. An operator "
            "can give me voice."
        )
    return _("I have only just come in. The game goes on in a moment.")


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
