"""The method of docs/fairness.md, using nothing from the package."""

import hashlib
import hmac
import itertools


def unshuffled(name):
    if name == "uno":
        ranks = ["0"] + [rank for rank in "123456789SRD" for _ in range(2)]
        return [colour + rank for colour in "RGBY" for rank in ranks] + ["W"] * 4 + ["WD"] * 4
    pack = [rank + suit for suit in "♠♥♦♣" for rank in ["A", *map(str, range(2, 11)), *"JQK"]]
    if name == "holdem":
        return pack
    return pack * 6 if name == "blackjack" else pack + ["WILD"] * int(name[-1])


def mac(key, text):
    return hmac.new(key, text.encode("ascii"), hashlib.sha256).digest()


def deck(words, hand=None):
    assert hashlib.sha256(words[1].encode()).hexdigest() == words[0]
    key = mac(bytes.fromhex(words[1]), " ".join(words[2:-1]))
    assert mac(key, "check").hex()[:12] == words[-1]
    if words[2] == "holdem":
        key = mac(key, f"hand {hand}")
    blocks = (mac(key, f"deck:{block}") for block in itertools.count())
    stream = (int.from_bytes(b[at : at + 4], "big") for b in blocks for at in range(0, 32, 4))
    cards = unshuffled(words[2])
    for i in range(len(cards)):
        m = len(cards) - i
        j = i + next(x for x in stream if x < 2**32 - 2**32 % m) % m
        cards[i], cards[j] = cards[j], cards[i]
    return cards
