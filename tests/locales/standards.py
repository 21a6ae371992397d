"""What is asked of a shipped translation, beyond being safe to say."""

import re
from pathlib import Path

from sopel_casino.app.catalog import UNDER_CASINO
from sopel_casino.locales.catalogue import fault, forms

MANUAL = Path(__file__).parents[2] / "docs/languages.md"

_AFTER_A_COMMAND = "|".join(
    {command.name for command in UNDER_CASINO} - {"on"}
    | {"stats", "top", "duel", "tournament", "match", "last", "expert", "language", "hands"}
)
_COMMAND = (
    rf"\{{prefix\}}(?:\w+|\{{command\}})(?: (?:{_AFTER_A_COMMAND}|(?:to )?(?:\d+|\{{n\}}))(?!\w))*"
)
_NOT_ENGLISH = (
    r"pl [rgby][0-9]|co [rgby]|pl|dr|pa|jo|ca|cd|tu|od|ct|st|ti|7-0|drawtomatch|alltime|nearme"
    r"|WILD|[a-z]+(?:_[a-z]+)+|/[a-z]+|\+[a-zA-Z]|sopel-casino [a-z-]+"
)
_TYPED = re.compile(rf"{_COMMAND}|(?<![\w{{'])(?:{_NOT_ENGLISH})(?![\w}}])")
_CARD = re.compile(r"\[[0-9A-Z?♠♥♦♣]+\]")


def fixed_labels(language):
    """By the English label, from the manual's table."""
    section = MANUAL.read_text("utf-8").partition("## Fixed labels")[2].partition("\n## ")[0]
    heads, _, *rows = (
        [cell.strip(" `") for cell in line.strip("|").split("|")]
        for line in section.splitlines()
        if line.startswith("|")
    )
    return {row[0]: row[heads.index(language)] if language in heads else "" for row in rows}


def complaints(template, entries, labels):
    found = [
        f"{problem}: {forms(source.id)[-1]}"
        for source in template
        if source.id
        for problem in _about(source, entries.get(source.id, source.context), entries, labels)
    ]
    known = {(source.context, source.id) for source in template}
    found += [f"no longer said: {e.id}" for e in entries if (e.context, e.id) not in known]
    if len(set(labels.values())) < len(labels) or not all(labels.values()):
        found.append(f"each label needs one of its own in {MANUAL.name}")
    return found


def _about(source, entry, entries, labels):
    if entry is None or not any(forms(entry.string)):
        yield "missing"
    elif entry.fuzzy:
        yield "fuzzy"
    elif problem := fault(entry, entries.num_plurals):
        yield problem
    else:
        for form in forms(entry.string):
            yield from _changes(source, form, labels)


def _changes(source, form, labels):
    english = forms(source.id)[-1]
    for typed in _TYPED.findall(english) + re.findall("`(.+?)`", " ".join(source.auto_comments)):
        if not re.search(rf"(?<!\w){re.escape(typed)}(?!\w)", form):
            yield f"{typed} must stay as it is typed"
    for command in set(re.findall(r"\{prefix\}\w+", form)) - set(
        re.findall(r"\{prefix\}\w+", english)
    ):
        yield f"{command} is not in the English"
    if _CARD.findall(form) != _CARD.findall(english) or form.count("[") != english.count("["):
        yield "its cards or brackets have changed"
    if "|" in form.replace("|", "", english.count("|")):
        yield "a bar would start a new section"
    if form != form.strip():
        yield "it begins or ends with a space"
    if form == english and len(re.findall(r"(?<![{\w])[a-z]{2,}", english)) > 3:
        yield "still English"
    for label, fixed in labels.items():
        if english.startswith(label) and not _spaced(form).startswith(_spaced(fixed)):
            yield f"it must begin with {fixed}"


def _spaced(text):
    return " ".join(text.split())
