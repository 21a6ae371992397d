"""Extract casino.pot from the source, and bring each language's .po file up to date with it."""

import argparse
import ast
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from sopel_casino.locales import catalogue, languages

PACKAGE = languages.FOLDER.parent
TEMPLATE = languages.FOLDER / "casino.pot"

# Without dates, so that the file changes only when the wording does.
_HEADER = r"""# What sopel-casino says. docs/languages.md tells how to translate it.
# Words in `backticks` in a comment are typed by players, and stay as they are.
#
msgid ""
msgstr ""
"Project-Id-Version: sopel-casino\n"
"PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\n"
"Last-Translator: FULL NAME <EMAIL@ADDRESS>\n"
"Language-Team: LANGUAGE <LL@li.org>\n"
"Language: \n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def extract() -> Catalog:
    """File by file, so that a translator reads each game's sentences together."""
    template = Catalog()
    found = extract_from_dir(PACKAGE, comment_tags=["TRANSLATORS:"])
    for file, _, message, comments, context in found:
        notes = [" ".join(comments).removeprefix("TRANSLATORS: ")] if comments else []
        template.add(message, locations=[(file, 0)], auto_comments=notes, context=context)
    for message, notes in help_texts():
        template.add(message, locations=[("plugin.py", 0)], auto_comments=notes)
    return template


def help_texts() -> Iterator[tuple[str, list[str]]]:
    """The docstring of each command's handler, and the comment for translators above it."""
    lines = (PACKAGE / "plugin.py").read_text("utf-8").splitlines()
    for node in ast.parse("\n".join(lines)).body:
        if "commands.add" in map(ast.unparse, getattr(node, "decorator_list", ())):
            comment = " ".join(
                line.strip(" #") for line in lines[node.lineno : node.body[0].lineno - 1]
            )
            notes = [comment.removeprefix("TRANSLATORS: ")] if comment else []
            yield " ".join(ast.get_docstring(node).split()), notes


def entries_of(entries: Catalog) -> str:
    text = BytesIO()
    write_po(text, entries, width=0, omit_header=True, include_lineno=False, include_previous=True)
    return text.getvalue().decode().rstrip() + "\n"


def update(language: str, template: Catalog) -> None:
    """The header stays as it is. A translation whose English has changed becomes fuzzy."""
    path, entries = languages.path_of(language), catalogue.read(language)
    header = re.split(r"\n\s*\n(?!#*\s*$)", path.read_text("utf-8-sig"), maxsplit=1)[0]
    entries.update(template)
    entries.obsolete.clear()
    path.write_text(f"{header.rstrip()}\n\n{entries_of(entries)}", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only-template", type=Path, metavar="FILE", help="write just this")
    only, template = parser.parse_args().only_template, extract()
    (only or TEMPLATE).write_text(_HEADER + entries_of(template), "utf-8")
    for language in () if only else languages.available()[1:]:
        update(language, template)


if __name__ == "__main__":
    main()
