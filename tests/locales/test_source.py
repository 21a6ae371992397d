"""No sentence in the code that speaks to players is outside `_()` and its kin."""

import ast
import re
from pathlib import Path

import pytest

import sopel_casino

PACKAGE = Path(sopel_casino.__file__).parent
COMMAND_LINE = {"cli", "importing"}
TRANSLATING = {"_", "ngettext", "pgettext", "npgettext"}
SPEAKING = {
    "Refusal",
    "BadValue",
    "Line",
    "Say",
    "Painted",
    "Command",
    "sentences",
    "sections",
    "joined",
    "listed",
}
SPEAKING |= {"answer", "tell", "confirm", "say", "lead_with"}
PROSE = re.compile(r"[A-Za-z]{2,},? [a-z]{2,}|^[A-Z][a-z]+[.:!]")
TYPED = re.compile(r"(raise to|casino (me|rules)|sopel-casino|/mode)\b")


def name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def bypasses(node, is_said=False):
    """Lines where prose, or a formatted number, reaches a reader as it stands."""
    if isinstance(node, ast.FunctionDef) and node.name == "_template":
        return  # the voice's own look-up
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        if is_said and PROSE.search(node.value) and not TYPED.match(node.value):
            yield node.lineno
    elif isinstance(node, ast.FormattedValue) and node.format_spec and is_said:
        yield node.lineno
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Raise | ast.Assert):
        is_said = False
    elif isinstance(node, ast.Call) and name_of(node) in TRANSLATING:
        if not isinstance(node.args[0], ast.Constant):
            yield node.lineno
        children, is_said = [keyword.value for keyword in node.keywords], True
    elif isinstance(node, ast.Call) and name_of(node) in SPEAKING:
        children = [c for c in children if getattr(c, "arg", "") != "examples"]
        is_said = True
    for child in children:
        yield from bypasses(child, is_said)


def test_no_sentence_bypasses_the_catalogue():
    found = [
        f"{path}:{line}"
        for path in PACKAGE.rglob("*.py")
        if COMMAND_LINE.isdisjoint(parts := path.relative_to(PACKAGE).with_suffix("").parts)
        for line in bypasses(ast.parse(path.read_text("utf-8")), "wording" in parts)
    ]
    assert found == []


@pytest.mark.parametrize(
    "code",
    [
        'raise Refusal("Not now, bob.")',
        'context.tell(f"{nick} has won")',
        '_(f"{nick} wins.")',
        '_("{what}.", what="the pot")',
        '_("{n} chips", n=f"{chips:,}")',
        'sentences(news, "Paused.")',
    ],
)
def test_a_bypass_is_noticed(code):
    assert list(bypasses(ast.parse(code))) == [1]
