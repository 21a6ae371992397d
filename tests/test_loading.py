"""The plugin is a good guest in Sopel: quick to load, and on the documented API alone."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest
import sopel

import sopel_casino

NAMED_TUPLES_OWN = {"_replace", "_asdict", "_fields", "_mapping"}


def sources(package):
    return {path: path.read_text("utf-8") for path in Path(package.__file__).parent.rglob("*.py")}


def is_private(name):
    return re.fullmatch(r"_[a-zA-Z]\w*", name) is not None


def own_names(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr


def borrowed_names(tree):
    """All that a module reaches for in objects that may be Sopel's."""
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    imports = [node for node in imports if node.module.partition(".")[0] == "sopel"]
    yield from (part for node in imports for part in node.module.split("."))
    yield from (alias.name for node in imports for alias in node.names)
    sopels = {alias.asname or alias.name for node in imports for alias in node.names}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
            yield node.attr
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("attr"):
            yield from (str(arg.value) for arg in node.args if isinstance(arg, ast.Constant))
        elif isinstance(node, ast.ClassDef) and any(
            re.match(r"\w*", ast.unparse(base))[0] in sopels for base in node.bases
        ):
            yield from (part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute))
            yield from (part.name for part in node.body if isinstance(part, ast.FunctionDef))


@pytest.fixture(scope="module")
def private_in_sopel():
    core = (code for path, code in sources(sopel).items() if "builtins" not in path.parts)
    names = {name for code in core for name in own_names(ast.parse(code))}
    return set(filter(is_private, names)) - NAMED_TUPLES_OWN


def test_no_private_name_of_sopels_is_used(private_in_sopel):
    used = {
        f"{path}: {name}"
        for path, code in sources(sopel_casino).items()
        for name in private_in_sopel.intersection(borrowed_names(ast.parse(code)))
    }
    assert used == set()


@pytest.mark.parametrize(
    "code",
    [
        "self._bot.backend._reader",
        "getattr(section, '_parent')",
        "from sopel.config import types\nclass A(types.StaticSection):\n def f(self): self._parent",
        "from sopel.bot import Sopel\nclass Ours(Sopel):\n def _shutdown(self): ...",
    ],
)
def test_a_private_name_would_be_found(private_in_sopel, code):
    assert private_in_sopel.intersection(borrowed_names(ast.parse(code)))


def test_every_handler_that_sopel_finds_is_written_out_in_plugin_py(chat):
    code = Path(sopel_casino.plugin.__file__).read_text("utf-8")
    written = re.findall(r'^@plugin.command\("(.*?)"', code, re.M)
    assert sorted(written) == sorted(dict(chat.bot.rules.get_all_commands())["casino"])
    assert "globals(" not in code


def test_loading_the_plugin_leaves_the_slow_libraries_for_later():
    code = "import sys, sopel_casino.plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "sopel_casino.core.phrases" in loaded
    assert not {"babel", "alembic", "ftfy", "jinja2"} & set(loaded)
