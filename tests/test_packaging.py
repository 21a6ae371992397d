"""The package works when it is installed away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sopel_casino.core.phrases import ENGLISH, _
from sopel_casino.locales import languages

pytestmark = pytest.mark.packaging

ROOT = Path(__file__).parents[1]
DUTCH = """
msgid "Your cards: {cards}"
msgstr "Jouw kaarten: {cards}"
"""


def run(*command, **options):
    away = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    words = list(map(str, command))
    done = subprocess.run(words, capture_output=True, text=True, env=away, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_of(package):
    found = (path for path in package.rglob("*.*") if "__pycache__" not in path.parts)
    return {path.relative_to(package) for path in found}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_deals_a_hand_and_exports_a_page(tmp_path, source):
    copy, scripts = tmp_path / "source", tmp_path / "venv" / "bin"
    shutil.copytree(ROOT / "sopel_casino", copy / "sopel_casino")
    for name in ("setup.cfg", "setup.py", "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    added = copy / "sopel_casino/locales/nl/LC_MESSAGES/casino.po"
    added.parent.mkdir(parents=True, exist_ok=True)
    added.write_text(DUTCH)
    stale = copy / "build/lib/sopel_casino/removed_since.py"
    stale.parent.mkdir(parents=True)
    stale.touch()
    run(sys.executable, "-m", "venv", scripts.parent)
    if source == "wheel":
        run(scripts / "pip", "wheel", "--no-deps", "-w", tmp_path, copy)
        (package,) = tmp_path.glob("*.whl")
    else:
        git = ("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.org")
        for words in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            run(*git, *words)
        package = f"git+{copy.as_uri()}"
    run(scripts / "pip", "install", "--no-compile", package)
    shutil.rmtree(copy)
    assert not list(scripts.parent.rglob(stale.name))
    (installed,) = scripts.parent.rglob("site-packages/sopel_casino")
    assert files_of(ROOT / "sopel_casino") - files_of(installed) == {Path("locales/casino.pot")}

    casino, home = scripts / "sopel-casino", tmp_path / "home"
    typed = "!uno\n!start\nca\ndr\npa\n"
    shown = run(casino, "play", "--seed", "1", "--home", home, input=typed, cwd=tmp_path)
    assert "Your cards: [" in shown
    assert "Ada plays" in shown or "Ada draws" in shown
    labels = {
        language: ENGLISH.speaking(language).say(_("Your cards: {cards}", cards="["))
        for language in languages.available()
    } | {"nl": "Jouw kaarten: ["}
    typed = "".join(f"!casino set language {language}\nca\n" for language in labels)
    shown = run(casino, "play", "--home", home, input=typed, cwd=tmp_path)
    assert [label for label in labels.values() if label not in shown] == []
    export = ("export", "-c", home / "play.cfg", "--channel", "#casino", "--format", "html")
    assert "<html" in run(casino, *export, cwd=tmp_path)
