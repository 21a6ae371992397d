"""Living beside the bot's other plugins, and under the owner's `disable_commands`."""

from ast import literal_eval

from sopel.bot import SopelWrapper
from sopel.trigger import Trigger

CASINO = "casino"
UNWRAPPED = "casino/unwrapped"
"""Tags a line that was taken out of a relay's. It has a value if Sopel saw the same text."""


def plugins_answering(bot: SopelWrapper, trigger: Trigger) -> set[str]:
    """Those with a command that Sopel runs for this line. Asked each time, as they come and go."""
    if trigger.tags.get(UNWRAPPED) == "":
        return set()
    answering = {
        plugin
        for plugin, commands in list(bot.rules.get_all_commands())
        for command in list(commands.values())
        if any(command.parse(trigger))
        and not is_disabled(bot, trigger, plugin, command.get_rule_label())
    }
    return answering - {CASINO} if UNWRAPPED in trigger.tags else answering


def is_disabled(bot: SopelWrapper, trigger: Trigger, plugin: str, label: str) -> bool:
    """By the channel's `disable_plugins` and `disable_commands`, as Sopel reads them."""
    parser, section = bot.settings.parser, str(trigger.sender)
    if trigger.is_privmsg or not parser.has_section(section):
        return False
    plugins = parser.get(section, "disable_plugins", fallback="").split(",")
    commands = literal_eval(parser.get(section, "disable_commands", fallback="{}"))
    return plugin in plugins or label in commands.get(plugin, ())
