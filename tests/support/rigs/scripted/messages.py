"""PRIVMSG and NOTICE, and ircu's CPRIVMSG and CNOTICE."""

import re

_FORMATTING = re.compile(r"\x03(\d\d?(,\d\d?)?)?|[\x02\x0f\x16\x1d\x1f]")


def relay(server, user, command, name, text, tags):
    limits, tags = server.limits, [f"{key}={tags[key]}" for key in tags if key.startswith("+")]
    channel, reader = server.channels.get(name.lower()), server.find(name)
    if channel and "c" in channel.modes:
        text = _FORMATTING.sub("", text)
    if channel:
        readers = [member for member in channel.members if member is not user]
    elif reader:
        readers = [reader]
    else:
        limits.explain(user, command, 401, f"{name} :No such nick/channel")
        return
    line = f"{command} {name} :{text}"
    echo = [user] * ("echo-message" in user.capabilities)
    if limits.echoes_first and echo:
        echo.pop().send(line, user, tags)
    if _is_refused(server, user, command, channel, reader):
        return
    if reader:
        limits.targets(reader).allow_reply(user)
    for listener in readers + echo:
        listener.send(line, user, tags)


def whisper(server, user, command, nick, name, text):
    channel, reader = server.channels.get(name.lower()), server.find(nick)
    if not reader:
        user.numeric(401, f"{nick} :No such nick")
    elif not channel or user not in channel.members:
        user.numeric(442, f"{name} :You're not on that channel")
    elif not channel.is_voiced(user):
        user.numeric(489, f"{name} :You're neither voiced nor channel operator")
    elif reader not in channel.members:
        user.numeric(441, f"{nick} {name} :They aren't on that channel")
    else:
        reader.send(f"{command[1:]} {nick} :{text}", user)


def _is_refused(server, user, command, channel, reader):
    limits = server.limits
    if reader:
        is_voiced = any(shared.is_voiced(user) for shared in server.channels_of(reader))
        return limits.refuses_private(user, command, reader, is_voiced)
    if channel.mutes(user):
        return limits.explain(user, command, 404, f"{channel.name} :Cannot send to channel")
    return limits.refuses_public(user, command, channel)
