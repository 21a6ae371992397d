def opens(chat, game="!uno"):
    """Who is told."""
    said = chat.say("alice", game)
    assert "opens" in said.public.text
    chat.say("op", "!stop")
    return sorted(line.target for line in said if "has opened" in line.text)


def test_those_who_asked_are_told_at_most_once_in_ten_minutes(chat):
    chat.script("alice !notify", "bob !notify", "carol !notify poker", "dave !notify", "erin hi")
    chat.say("dave", "!notify off")
    chat.restart()
    assert opens(chat) == ["bob"]
    assert opens(chat, "!poker") == ["carol"]
    chat.now += 599
    assert opens(chat, "!poker") == []
    chat.now += 1
    assert opens(chat, "!poker") == ["bob", "carol"]


def test_nobody_is_told_who_is_away_elsewhere_or_only_on_the_nick(chat):
    chat.join("carol", account="caroline")
    chat.script("bob !notify", "carol !notify", "dave !notify")
    chat.say("erin", "!notify", "#other")
    chat.join("erin")
    chat.feed(f"{chat.source('bob')} AWAY :lunch")
    chat.rename("carol", "caz")
    chat.join("carol")
    chat.part("dave")
    assert opens(chat) == ["caz"]
    chat.feed(f"{chat.source('bob')} AWAY")
    assert opens(chat) == ["bob"]


def test_an_unknown_game_is_refused(chat):
    assert "blackjack" in chat.say("bob", "!notify chess").refusal_for("bob")


def test_autopass_is_a_players_own_choice(chat):
    assert "Autopass is on" in chat.say("alice", "!casino me autopass on").text
    chat.script("alice !uno", "bob jo", "alice !start")
    passed_for = set()
    for _ in range(12):
        mover = chat.awaited()
        if f"{mover} draws." in chat.say(mover, "dr").public.text:
            passed_for.add(mover)
        else:
            chat.say(mover, "pa")
    assert passed_for == {"alice"}
