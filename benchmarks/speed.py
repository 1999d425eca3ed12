"""Time and memory of whole processes, beside the peer in the same run."""

import csv
import random
import statistics
import subprocess
import time
from pathlib import Path

import psutil
from agreement import HERE, NUQTA, PEER

REPEATS = 3


def measure(command: list[str], *arguments: object) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([*command, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    if process.returncode:
        raise SystemExit(f"{command} {arguments} failed")
    return time.perf_counter() - started, peak / 2**20


def write_answers(path: Path, rows: list[tuple[str, str, str]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("answer_id", "question_id", "answer", "score"), *((number, *row) for number, row in enumerate(rows))]
        )
    return path


def distinct_class(real: list[dict[str, str]], questions: int, pupils: int, marked: int) -> list[tuple[str, str, str]]:
    """Answers spliced from two real ones, all different, so that none is graded by its twin."""
    chance = random.Random(0)
    rows = []
    for question_id in list(dict.fromkeys(row["question_id"] for row in real))[:questions]:
        own = [row for row in real if row["question_id"] == question_id]
        seen: set[str] = set()
        while len(seen) < pupils:
            first, second = chance.sample(own, 2)
            start, end = first["answer"].split(), second["answer"].split()
            text = " ".join(start[: chance.randint(0, len(start))] + end[chance.randint(0, len(end)) :])
            if text not in seen:
                seen.add(text)
                rows.append((question_id, text, first["score"] if len(seen) <= marked else ""))
    return rows


def report_speed(shared: Path, scratch: Path) -> None:
    folder = shared / "data" / "short-answers" / "ar-asag"
    with (folder / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        real = list(csv.DictReader(file))
    jobs = {
        "one answer": ([(real[0]["question_id"], real[0]["answer"], "")], True),
        "ar-asag, 1,584 answers": ([(row["question_id"], row["answer"], "") for row in real], True),
        "240 pupils, 10 questions, 10 marks each": (distinct_class(real, 10, 240, 10), True),
        "2,400 pupils, 10 questions, 100 marks each": (distinct_class(real, 10, 2400, 100), False),
        "24,000 answers to one question, 100 marked": (distinct_class(real, 1, 24000, 100), False),
        "24,000 answers to one question, half marked": (distinct_class(real, 1, 24000, 12000), False),
    }
    measure(NUQTA, "grade", HERE.parent / "examples" / "questions.csv", HERE.parent / "examples" / "answers.csv")
    print("| job | Nuqta | memory | peer | peer's memory | times as fast |\n|---|---|---|---|---|---|")
    for name, (rows, is_compared) in jobs.items():
        answers = write_answers(scratch / "answers.csv", rows)
        arguments = ("grade", folder / "questions.csv", answers, "-o", scratch / "out.jsonl")
        commands, repeats = ([NUQTA, PEER], REPEATS) if is_compared else ([NUQTA], 1)
        runs = zip(*([measure(command, *arguments) for command in commands] for _ in range(repeats)), strict=True)
        figures = [(statistics.median(s for s, _ in own), max(mb for _, mb in own)) for own in runs]
        cells = [cell for seconds, megabytes in figures for cell in (f"{seconds:.1f} s", f"{megabytes:.0f} MB")]
        cells += [f"{figures[1][0] / figures[0][0]:.1f}"] if is_compared else [""] * 3
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    print(f"| `nuqta --help` | {measure(NUQTA, '--help')[0]:.2f} s | | | | |")
