"""Proofs as releases 1.0 and 1.1 printed them."""

import re
from pathlib import Path

from sopel_casino.cli.main import main

RELEASES = Path(__file__).parents[1] / "fixtures" / "releases"
HOLDEM_1_1 = (
    "8414cd6b08e92be7f34132d9f8fabaa0cf0f072bab807b434e7ff02efc918a1e "
    + "5e" * 32
    + " holdem al%5Bic%5De bob +W%C3%BCrfel 6d4e142789bc"
)


def test_a_stored_proof_still_verifies():
    stored = (RELEASES / "1.0.sql").read_text(encoding="utf-8")
    (proof,) = re.findall("[0-9a-f]{64} [0-9a-f]{64} [^']*", stored)
    assert main(["verify", *proof.split()]) == 0


def test_an_old_holdem_proof_deals_the_same_cards(capsys):
    assert main(["verify", "--hand", "3", *HOLDEM_1_1.split()]) == 0
    assert "[J♠] [Q♥] [2♠] [J♣] [4♣] [6♦] [4♦] [7♠] [A♣]" in capsys.readouterr().out
