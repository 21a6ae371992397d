"""Sharing command names with the bot's other plugins."""

from ast import literal_eval

from sopel.bot import SopelWrapper
from sopel.trigger import Trigger

CASINO = "casino"

_SINCE_FIRST_RELEASE = """
    aijoin blackjack ca call card cards casino cd challenge chips co color colour count ct cut daily
    deal double dr draw end enough fair fold give hand hint hit jo join keep leave od pa pass pl
    play poker rich split st stand start status stop surrender ti time tu turn ujoin uno unocmds
    unofast unohigh unorecords unoremove unorow unostats unostop unotop10 unotop3last unowon upause
    upcard uquit uscore use ustart ustats ustop utime utop uwait
"""
_NEVER_GIVE_WAY = frozenset(_SINCE_FIRST_RELEASE.split())
"""Owners have settled these clashes already. An upgrade must not bring them new ones."""


def gives_way(bot: SopelWrapper, trigger: Trigger, name: str) -> bool:
    """Whether another plugin's command takes this line. Asked each time, as plugins come and go."""
    return name not in _NEVER_GIVE_WAY and any(
        any(command.parse(trigger))
        and not is_disabled(bot, trigger, plugin, command.get_rule_label())
        for plugin, commands in list(bot.rules.get_all_commands())
        if plugin != CASINO
        for command in list(commands.values())
    )


def is_disabled(bot: SopelWrapper, trigger: Trigger, plugin: str, label: str) -> bool:
    """By the channel's `disable_plugins` and `disable_commands`, as Sopel reads them."""
    parser, section = bot.settings.parser, str(trigger.sender)
    if trigger.is_privmsg or not parser.has_section(section):
        return False
    plugins = parser.get(section, "disable_plugins", fallback="").split(",")
    commands = literal_eval(parser.get(section, "disable_commands", fallback="{}"))
    return plugin in plugins or label in commands.get(plugin, ())
