"""Write docs/reference.md from the declarations of the commands and the settings."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sopel_casino import plugin
from sopel_casino.app import catalog
from sopel_casino.config import BOT_OPTIONS
from sopel_casino.core.commands import Access
from sopel_casino.core.options import Option, spelled
from sopel_casino.core.phrases import ENGLISH, duration
from sopel_casino.tables.options import CHANNEL_OPTIONS

PAGE = Path(__file__).parents[1] / "docs/reference.md"

_ROLES = {Access.ANYONE: "Anyone", Access.OPERATOR: "Operators", Access.ADMIN: "Admins"}
_TEMPLATE = """\
# Commands and settings

`make reference` writes this page from the source. A name without `!` also works without a prefix.

{commands}

## Words after `!casino`

{subcommands}

## Settings for the whole bot

These go in [the config](owners.md#settings), beside the lists `channels`, `admins` and `relays`.

{bot_options}

## Settings about play

`!casino set` overrides these for a channel, and is the only way to set `web`. UNO's
[preset](uno.md) decides its unset rules.

{channel_options}
"""


def commands() -> Iterator[str]:
    """Under the headings that plugin.py has as comments."""
    source = Path(plugin.__file__).read_text("utf-8")
    _, *sections = re.split(r"^# (\w[^.\n]*).*\n\n", source, flags=re.M)
    for heading, code in zip(sections[::2], sections[1::2], strict=True):
        handlers = [node for node in ast.parse(code).body if _names(node)]
        if handlers:
            rows = ((_spellings(_names(node)), ast.get_docstring(node)) for node in handlers)
            yield f"## {heading}\n\n{_table(('Command', 'Does'), rows)}"


def _names(node: ast.stmt) -> list[str]:
    return [
        name.value
        for decorator in getattr(node, "decorator_list", ())
        if ast.unparse(decorator).startswith("plugin.command(")
        for name in decorator.args
    ]


def _spellings(names: list[str]) -> str:
    bare = {word for c in catalog.ALL if c.name == names[0] for word in c.bare_words}
    return " ".join(f"`{name}`" if name in bare else f"`!{name}`" for name in names)


def subcommands() -> str:
    rows = (
        (role, " ".join(f"`{c.name}`" for c in catalog.UNDER_CASINO if c.access is access))
        for access, role in _ROLES.items()
    )
    return _table(("For", "Words"), rows)


def settings(options: Iterable[Option]) -> str:
    return _table(("Setting", "Default", "Meaning"), map(_setting, options))


def _setting(option: Option) -> tuple[str, str, str]:
    meaning = f"{option.about[0].upper()}{option.about[1:].rstrip('.')}."
    default = "" if option.default is None else spelled(option.default)
    accepts = ENGLISH.say(option.accepts)
    if option.name.endswith("_seconds"):
        default = ENGLISH.say(duration(option.default))
    elif accepts != "yes or no" and not accepts.startswith("a "):
        meaning += f" It takes {accepts}."
    elif limits := re.search(r"from (\d+ to \d{1,3})$", accepts):
        meaning += f" It takes {limits[1]}."
    return f"`{option.name}`", default, meaning


def _table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [f"| {' | '.join(' '.join(cell.split()) for cell in row)} |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


def page() -> str:
    return _TEMPLATE.format(
        commands="\n\n".join(commands()),
        subcommands=subcommands(),
        bot_options=settings(BOT_OPTIONS.values()),
        channel_options=settings(CHANNEL_OPTIONS.values()),
    )


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
