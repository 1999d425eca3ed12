"""`nuqta grade`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from nuqta.cli.terminal import mark_table, report_lines, summary


def grade(
    questions: Annotated[
        Path, typer.Argument(help="CSV or xlsx: question_id, question, reference, max_score, optional step and ideas.")
    ],
    answers: Annotated[
        Path, typer.Argument(help="CSV or xlsx: answer_id, question_id, answer, optional score (your marks).")
    ],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="A .xlsx, .csv or .jsonl file. Without it, a table is shown.")
    ] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Score by ideas and findings alone, and learn nothing from your marks.")
    ] = False,
    hints: Annotated[
        bool, typer.Option("--hints", help="In the table, show hints that do not give the answer away.")
    ] = False,
) -> None:
    """Grade short answers from the references and from your own marks, with feedback for each."""
    from nuqta.formats.exam_tables import read_exam
    from nuqta.formats.mark_tables import check_destination, write_marks

    if out:
        check_destination(out, [questions, answers])
    asked, answered = read_exam(questions, answers)

    from tqdm import tqdm

    from nuqta.answers.grader import grade_answers
    from nuqta.answers.report import report_on

    with tqdm(total=len(answered), desc="Reading answers", unit="", leave=False, disable=None, delay=0.5) as bar:
        marks = grade_answers(asked, answered, lambda done, _: bar.update(done - bar.n), plain=plain)
    if out:
        write_marks(asked, answered, marks, out)
    else:
        print("\n".join(mark_table(marks, asked, answered, hints=hints)))
        if not hints:  # the report quotes the references
            print("\n".join(report_lines(report_on(asked, answered, marks))))
    sys.stdout.flush()
    typer.echo(summary(marks), err=True)
