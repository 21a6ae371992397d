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


def is_for_another(bot: SopelWrapper, trigger: Trigger) -> bool:
    """Whether another plugin has a command, a nick command or a rule for the line.

    A rule that takes any line at all, as that of `seen` does, only listens.
    """
    rules = [
        *((name, list(found.values())) for name, found in list(bot.rules.get_all_nick_commands())),
        *list(bot.rules.get_all_generic_rules()),
    ]
    return not plugins_answering(bot, trigger) <= {CASINO} or any(
        any(rule.parse(trigger))
        and rule.match_event("PRIVMSG")
        and not any(rule.parse("anything"))
        and not is_disabled(bot, trigger, plugin, rule.get_rule_label())
        for plugin, own in rules
        for rule in own
    )


def is_disabled(bot: SopelWrapper, trigger: Trigger, plugin: str, label: str) -> bool:
    """By the channel's `disable_plugins` and `disable_commands`, as Sopel reads them."""
    parser, section = bot.settings.parser, str(trigger.sender)
    if trigger.is_privmsg or not parser.has_section(section):
        return False
    plugins = parser.get(section, "disable_plugins", fallback="").split(",")
    commands = literal_eval(parser.get(section, "disable_commands", fallback="{}"))
    return plugin in plugins or label in commands.get(plugin, ())
