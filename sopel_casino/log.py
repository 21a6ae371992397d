"""The plugin's logger. Sopel's log files get only the loggers below `sopel`."""

import logging

LOGGER = logging.getLogger("sopel.externals.casino")
