"""Plain scoring, by ideas and findings alone, against the markers of each question."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean

from edits import read_rows
from matplotlib.figure import Figure
from scipy.stats import pearsonr, spearmanr

import nuqta


def report_plain(folder: Path, picture: Path) -> None:
    rows = read_rows(folder / "answers.csv")
    marks = nuqta.grade(folder / "questions.csv", [{**row, "score": ""} for row in rows], plain=True)
    by_question = defaultdict(list)
    for row, mark in zip(rows, marks, strict=True):
        by_question[mark.question_id].append((float(row["score"]), mark.score))
    # A question whose markers gave one mark has no correlation. One where only Nuqta did counts as 0.
    figures = {
        question: [measure(human, ours).statistic if len(set(ours)) > 1 else 0 for measure in (pearsonr, spearmanr)]
        for question, pairs in by_question.items()
        for human, ours in [zip(*pairs, strict=True)]
        if len(set(human)) > 1
    }
    ranked = sorted(figures, key=figures.get, reverse=True)
    columns = dict(zip(("Pearson", "Spearman"), zip(*map(figures.get, ranked), strict=True), strict=True))
    print("| set | questions | mean Pearson | mean Spearman |\n|---|---|---|---|")
    print(f"| {folder.name} | {len(ranked)} | {' | '.join(f'{fmean(own):.3f}' for own in columns.values())} |")

    figure = Figure(figsize=(13, 4.2), layout="constrained")
    axes = figure.subplots()
    for (name, values), marker in zip(columns.items(), "ox", strict=True):
        (points,) = axes.plot(ranked, values, marker, markersize=5, label=f"{name}, mean {fmean(values):.2f}")
        axes.axhline(fmean(values), color=points.get_color(), linewidth=0.8)
    axes.set(xlabel=f"question of {folder.name}", ylabel="correlation with the markers", xmargin=0.01)
    axes.tick_params("x", rotation=90, labelsize=7)
    axes.grid(alpha=0.2)
    axes.legend()
    figure.savefig(picture, dpi=100, metadata={"Software": None})
