"""The plugin's logger. Sopel's log files get only the loggers below `sopel`.

An exception's message can quote any value, such as a hand or a seed, and players may be able to
read the log. So a traceback keeps its frames and its types, and loses its messages.
"""

import logging

LOGGER = logging.getLogger("sopel.externals.casino")


class Withheld(Exception):
    """Stands in the log for the exception that it names."""


def summary(error: BaseException) -> str:
    """What the system says of a file or a socket is safe, and needed."""
    name = type(error).__qualname__
    return f"{name}: {error}" if isinstance(error, OSError) else name


def _without_messages(error: BaseException) -> Withheld:
    stand_in = Withheld(summary(error)).with_traceback(error.__traceback__)
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    stand_in.__cause__ = _without_messages(cause) if cause else None
    stand_in.__context__ = error  # for a debugger: setting the cause keeps it from being printed
    return stand_in


def _withhold(record: logging.LogRecord) -> bool:
    if record.exc_info and (error := record.exc_info[1]):
        record.exc_info = Withheld, _without_messages(error), error.__traceback__
    return True


LOGGER.addFilter(_withhold)
