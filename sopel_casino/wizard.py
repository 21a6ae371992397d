"""The questions of `sopel-plugins configure casino`."""

from sopel.config import Config

from sopel_casino.config import BOT_OPTIONS, SETTINGS, define, tidy
from sopel_casino.tables.options import PLAY_OPTIONS


def ask_owner(config: Config) -> None:
    for complaint in tidy(config):
        print(complaint)
    dropped = _drop_bad_values(config)
    define(config)
    section = config.casino
    section.configure_setting("channels", "Channels to play in (none for every channel):")
    section.configure_setting("admins", "Casino admins beside the bot's own:")
    options = BOT_OPTIONS | PLAY_OPTIONS
    main = ("bang_prefix", "ops_are_admins", "color", "chips", "timezone", "web_dir")
    for name in dict.fromkeys((*main, *filter(options.__contains__, dropped))):
        section.configure_setting(name, f"{options[name].about}?")
    if section.web_dir and "web_url" not in dropped:
        section.configure_setting("web_url", f"{options['web_url'].about}?")


def _drop_bad_values(config: Config) -> list[str]:
    """Sopel will not define a section that has one, even without validation."""
    parser, dropped = config.parser, []
    for name, text in parser.items("casino"):
        try:
            if name in SETTINGS:
                SETTINGS[name].parse(text)  # type: ignore[no-untyped-call]
        except ValueError as error:
            print(error)
            parser.remove_option("casino", name)
            dropped.append(name)
    return dropped
