def status(chat, nick="op", target="#cards"):
    return chat.say(nick, "!casino status", target).refusal_for(nick)


def test_status_is_private_and_for_those_who_keep_order(chat):
    assert "Only an operator" in status(chat, "bob")
    chat.script("alice !uno", "bob !poker", channel="#other")
    assert status(chat) == (
        "Rate: no limit met | Backlog: 0 lines | Refused: nothing | Not voiced in #cards | "
        "Not logged in | Database: working | Tables: 2"
    )
    chat.feed(f"{chat.source('op')} MODE #cards +v Casino", ":server 900 Casino x house :In")
    assert "| Voiced | Logged in as house |" in status(chat)
    assert "Not voiced in #other" in status(chat, "owner", "Casino")


def test_status_says_what_is_refused_and_why(chat):
    chat.script("alice !uno", "bob jo")
    chat.bot.modeparser.chanmodes["D"] += ("c",)
    chat.refuse("bob", 716)
    chat.say("alice", "!start")
    chat.feed(f"{chat.source('op')} MODE #cards +c")
    assert "Refused: #cards (colour, +c), bob (user mode +g)" in status(chat)


def test_a_player_can_drop_the_channel_from_their_private_lines(chat):
    chat.script("alice !uno", "alice !start")
    assert chat.say("alice", "ca")[0].raw.startswith("[#cards] Your cards")
    chat.say("alice", "!casino me tag off")
    assert chat.say("alice", "ca")[0].raw.startswith("Your cards")
