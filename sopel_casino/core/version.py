"""The installed release."""

from importlib import metadata


def version() -> str:
    return metadata.version("sopel-casino")
