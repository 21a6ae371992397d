def is_kept_out(chat, nick, channel="#cards"):
    """Tries to open a table, and leaves none behind."""
    chat.say(nick, "!blackjack", channel)
    if chat.table(channel) is None:
        return True
    chat.say(nick, "!leave", channel)
    assert chat.table(channel) is None
    return False
