import ast
from collections import Counter
from pathlib import Path

import sopel_casino


def test_a_class_name_means_one_thing():
    names = Counter(
        node.name
        for path in Path(sopel_casino.__file__).parent.rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []
