"""`nuqta grade`."""

from pathlib import Path
from typing import Annotated

import typer

from nuqta.cli.terminal import mark_table, summary


def grade(
    questions: Annotated[
        Path, typer.Argument(help="CSV or xlsx: question_id, question, reference, max_score, optional step.")
    ],
    answers: Annotated[
        Path, typer.Argument(help="CSV or xlsx: answer_id, question_id, answer, optional score (your marks).")
    ],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="A .xlsx, .csv or .jsonl file. Without it, a table is shown.")
    ] = None,
) -> None:
    """Grade short answers from the references and from your own marks."""
    from nuqta.formats.exam_tables import read_exam
    from nuqta.formats.mark_tables import check_destination, write_marks

    if out:
        check_destination(out, [questions, answers])
    asked, answered = read_exam(questions, answers)

    from tqdm import tqdm

    from nuqta.answers.grader import grade_answers

    with tqdm(total=len(answered), desc="Reading answers", unit="", leave=False, disable=None, delay=0.5) as bar:
        marks = grade_answers(asked, answered, lambda done, _: bar.update(done - bar.n))
    if out:
        write_marks(marks, answered, out)
    else:
        print("\n".join(mark_table(marks, asked, answered)))
    typer.echo(summary(marks), err=True)
