"""The diacritizer's errors and speed, beside the peer's default model and its fastest."""

import statistics
import sys
import timeit
from functools import partial
from pathlib import Path

from agreement import HERE, NUQTA, yardstick
from speed import measure

import nuqta
from nuqta.tashkeel.letters import bare

SETS = ["fadel", "sadeed-modern", "wikinews", "children"]
PEER = [sys.executable, str(HERE / "tashkeel_peer.py")]
COMMANDS = {"Nuqta": NUQTA, "peer, default": [*PEER, "rawi-ensemble"], "peer, fastest": [*PEER, "rawi-v2-int8"]}
SENTENCE = "ذهب الولد إلى المدرسة في الصباح الباكر مع أخيه الصغير."


def report_diacritics(shared: Path, scratch: Path) -> None:
    tests = shared / "data" / "tashkeel" / "test"
    print("| test set | | wer_marked | der_marked | wer | der | characters a second |\n|---|---|---|---|---|---|---|")
    for name in SETS:
        for who, command in COMMANDS.items():
            figures = yardstick(shared, command, "tashkeel", tests / f"{name}.txt")
            rates = " | ".join(f"{figures[key]:.2f}" for key in ("wer_marked", "der_marked", "wer", "der"))
            print(f"| {name} | {who} | {rates} | {round(figures['chars_per_second'], -3):,.0f} |", flush=True)
    print("\n| job | time | memory |\n|---|---|---|")
    fadel = bare((tests / "fadel.txt").read_text(encoding="utf-8"))
    for name, text in ("one sentence, cold", SENTENCE), ("fadel", fadel), ("fadel ten times over", fadel * 10):
        (scratch / "bare.txt").write_text(text, encoding="utf-8")
        seconds, megabytes = measure(NUQTA, "tashkeel", scratch / "bare.txt", "-o", scratch / "out.txt")
        print(f"| {name} | {seconds:.2f} s | {megabytes:.0f} MB |", flush=True)
    warm = statistics.median(timeit.repeat(partial(nuqta.diacritize, SENTENCE), number=1, repeat=50))
    print(f"| one sentence, warm | {warm * 1000:.1f} ms | |")
