"""Every shipped catalogue is whole, and each way to spoil one is noticed."""

import subprocess

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from sopel_casino.locales import catalogue, languages
from tests.locales.standards import complaints, fixed_labels
from tests.support.needs import program
from tools.catalogue import TEMPLATE, update

SHIPPED = languages.available()[1:]


@pytest.fixture(scope="module")
def template():
    """`make lint` sees to it that the file is up to date."""
    with TEMPLATE.open("rb") as file:
        return read_po(file)


def test_each_shipped_catalogue_is_whole(template):
    found = [
        f"{language}: {complaint}"
        for language in SHIPPED
        for complaint in complaints(template, catalogue.read(language), fixed_labels(language))
    ]
    if found:
        pytest.fail("\n".join(found), pytrace=False)


def test_english_itself_keeps_all_that_is_typed(template):
    """So no comment asks for a word that its sentence lacks, and the manual's labels are real."""
    same, labels = Catalog(), fixed_labels("en")
    for entry in filter(lambda entry: entry.id, template):
        same.add(entry.id, entry.id, context=entry.context)
    assert [c for c in complaints(template, same, labels) if "still English" not in c] == []
    for label in labels:
        assert any(catalogue.forms(entry.id)[0].startswith(label) for entry in template)


@pytest.mark.parametrize(
    ("english", "german", "complaint"),
    [
        ("Top: {card}", "Oben: {card}", None),
        ("Top: {card}", "", "missing"),
        ("Top: {card}", "Oben: {karte}", "{karte} is not one of its placeholders"),
        ("Top: {card}", "Stapel: {card}", "it must begin with Oben:"),
        ("Type {prefix}casino set x.", "Tippe {prefix}casino setze x.", "casino set must stay"),
        ("Type {prefix}raise to {n}.", "Tippe {prefix}raise auf {n}.", "raise to {n} must stay"),
        ("Type {prefix}no.", "Tippe {prefix}no oder {prefix}nein.", "nein is not in the English"),
        ("Draw with dr.", "Zieh mit zi.", "dr must stay"),
        ("Type again.", "Tippe nochmal.", "again must stay"),
        ("Play [R4].", "Spiel [Rot4].", "cards or brackets have changed"),
        ("It is not your turn.", "It is not your turn.", "still English"),
    ],
)
def test_a_spoilt_translation_is_noticed(english, german, complaint):
    source, entries = Catalog(), Catalog()
    source.add(english, auto_comments=["Keep `again`."] * ("again" in english))
    entries.add(english, german)
    found = complaints(source, entries, {"Top:": "Oben:"})
    assert complaint in "\n".join(found) if complaint else not found


def test_a_fuzzy_or_leftover_entry_and_a_missing_label_are_noticed():
    source, entries = Catalog(), Catalog()
    source.add("Paused.")
    entries.add("Paused.", "Pause.", flags=["fuzzy"])
    entries.add("Gone.", "Weg.")
    found = complaints(source, entries, {"Top:": ""})
    assert [complaint.split()[0] for complaint in found] == ["fuzzy:", "no", "each"]


def test_gettexts_own_tools_make_a_language_that_updates_keep(own_languages, template, open_chat):
    program("msginit")
    path = languages.path_of("pl")
    path.parent.mkdir(parents=True)

    def run(*command):
        subprocess.run(command, check=True, capture_output=True)

    run("msginit", "--no-translator", "--locale=pl_PL.UTF-8", "-i", TEMPLATE, "-o", path)
    empty = 'msgid_plural "{nick} has {n} chips."\nmsgstr[0] ""\nmsgstr[1] ""\nmsgstr[2] ""'
    filled = empty
    for ending in ("", "y", "ów"):
        filled = filled.replace('""', f'"{{nick}} ma {{n}} żeton{ending}."', 1)
    path.write_text(path.read_text("utf-8").replace(empty, filled), "utf-8")
    run("msgmerge", "--update", "--backup=none", path, TEMPLATE)
    update("pl", template)
    run("msgfmt", "--check", "-o", path.with_suffix(".mo"), path)

    languages.available.cache_clear()
    chat = open_chat(language="polski")
    assert chat.say("bob", "!chips").text == "bob ma 1\xa0000 żetonów."
