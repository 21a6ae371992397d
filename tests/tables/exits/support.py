"""A staked game in which `op` plays, and what became of it."""

from tests.support.books import audit


def staked(chat, *others, game="uno"):
    """`op` plays too."""
    chat.script(f"op !{game} 200", "op !join", *(f"{nick} !join" for nick in others), "op !start")
    assert chat.table().is_dealt


def mode(chat, change, by="op"):
    return chat.feed(f"{chat.source(by)} MODE #cards {change}")


def chips(chat, *nicks):
    audit(chat.engine)
    return [chat.chips(nick) for nick in nicks]


def verdicts(chat):
    with chat.engine.connect() as connection:
        return connection.exec_driver_sql("SELECT verdict FROM casino_seats").scalars().all()
