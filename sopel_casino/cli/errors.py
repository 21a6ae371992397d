"""How a subcommand fails."""


class CommandError(Exception):
    """Printed as one line on standard error, with exit status 1 and no traceback."""
