import subprocess
import sys


def test_loading_the_plugin_leaves_the_slow_libraries_for_later():
    code = "import sys, sopel_casino.plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "sopel_casino.phrases" in loaded
    assert not {"babel", "alembic", "ftfy", "jinja2"} & set(loaded)
