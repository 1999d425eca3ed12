"""Agreement with human markers, and the behaviour cases, as the yardstick measures them."""

import json
import os
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
NUQTA = [sys.executable, "-m", "nuqta"]
PEER = [sys.executable, str(HERE / "peer.py")]
# Set, marks shown, measure, and whether the shipped weights were trained on its questions.
ROWS = [
    ("moroccan-history", "folds", "accuracy", False),
    ("moroccan-history", "none", "pearson", False),
    ("glups", "folds", "accuracy", True),
    ("ar-asag", "none", "pearson", True),
    ("ar-asag", "ten", "pearson", True),
    ("mohler", "none", "pearson", False),
    ("mohler", "ten", "rmse", False),
    ("scientsbank", "test_unseen_questions", "accuracy", False),
    ("asap-sas", "test", "qwk_per_question", False),
    ("asap-fr", "folds", "qwk_per_question", False),
]


def yardstick(shared: Path, command: list[str], *arguments: object) -> dict[str, Any]:
    done = subprocess.run(
        [sys.executable, shared / "yardstick.py", *map(str, arguments)],
        env={**os.environ, "NUQTA": shlex.join(command)},
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(done.stdout)


@cache
def fold_weights(data: Path, scratch: Path) -> Path:
    """A folder of weights for each fold of the training questions."""
    folds = scratch / "folds"
    recipe = [sys.executable, "-m", "nuqta.training.answer_weights", data, scratch / "all", "--folds", folds]
    subprocess.run(recipe, check=True)
    return folds


def report_agreement(shared: Path, scratch: Path, *, with_peer: bool) -> None:
    data = shared / "data" / "short-answers"
    folds = fold_weights(data, scratch)
    print("| set, marks | measure | peer | Nuqta | accepted | far off among accepted |\n|---|---|---|---|---|---|")
    for name, marks, measure, was_trained_on in ROWS:
        command = [sys.executable, str(HERE / "out_of_fold.py"), str(folds)] if was_trained_on else NUQTA
        arguments = ("answers", data / name, "--marks", marks)
        ours = yardstick(shared, command, *arguments)
        peers = [PEER, [*PEER, "--svm"]] if marks in ("folds", "test") else [PEER]
        peer = f"{max(yardstick(shared, peer, *arguments)[measure] for peer in peers):.3f}" if with_peer else ""
        far_off = "" if ours["far_off_accepted"] is None else f"{ours['far_off_accepted']:.3f}"
        cells = [f"{name}, {marks}", measure, peer, f"{ours[measure]:.3f}", f"{ours['accepted']:.2f}", far_off]
        print(f"| {' | '.join(cells)} |", flush=True)


def report_cases(shared: Path) -> None:
    print("| cases | count | passed |\n|---|---|---|")
    own = sorted((HERE.parent / "tests" / "answers").rglob("*.jsonl"))
    for path in [*sorted((shared / "cases").glob("*.jsonl")), *own, *sorted(HERE.glob("unseen_*.jsonl"))]:
        figures = yardstick(shared, NUQTA, "cases", path)
        print(f"| {path.name} | {figures['n']} | {figures['passed']:.3f} |", flush=True)
