import re


def test_a_players_choices_are_told_in_their_language(own_languages, chat):
    own_languages.add_pseudo("fr")
    told = chat.say("ann", "!casino me colour off language fr").refusal_for("ann")
    assert re.findall("[A-Za-z]+", told) == ["fr"]
