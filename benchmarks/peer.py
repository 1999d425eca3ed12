"""The peer: sentence-transformers with Nuqta's encoder, behind the same command line.

With no marks on a question, the score is the cosine to the nearest reference. With marks, it is a ridge regression on
the embeddings and character n-grams. With `--svm` first, it is a linear SVM on the character n-grams alone.
"""

import csv
import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def read(path: str) -> list[dict[str, str]]:
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def fit_marks(answers: list[dict[str, str]], vectors: np.ndarray, *, svm: bool) -> np.ndarray:
    from scipy.sparse import hstack
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import Ridge
    from sklearn.svm import LinearSVC

    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    features = hstack([vectors, letters.fit_transform(answer["answer"] + " ." for answer in answers)]).tocsr()
    marked = [row for row, answer in enumerate(answers) if answer["score"]]
    marks = [answers[row]["score"] for row in marked]
    if svm and len(set(marks)) > 1:
        return LinearSVC().fit(features[marked], marks).predict(features).astype(float)
    return Ridge().fit(features[marked], list(map(float, marks))).predict(features)


def main(questions_path: str, answers_path: str, out: str, *, svm: bool) -> None:
    questions = {question["question_id"]: question for question in read(questions_path)}
    answers = read(answers_path)
    if svm:
        vectors = np.zeros((len(answers), 1))
    else:
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer(MODEL, local_files_only=True)
        vectors = model.encode([answer["answer"] for answer in answers], normalize_embeddings=True)
    rows_by_question = defaultdict(list)
    for row, answer in enumerate(answers):
        rows_by_question[answer["question_id"]].append(row)
    with Path(out).open("w", encoding="utf-8") as file:
        for question_id, rows in rows_by_question.items():
            question, own = questions[question_id], [answers[row] for row in rows]
            top, step = float(question["max_score"]), float(question.get("step") or 0.25)
            if any(answer["score"] for answer in own):
                expected = fit_marks(own, vectors[rows], svm=svm)
            else:
                references = model.encode(question["reference"].split(" || "), normalize_embeddings=True)
                expected = top * (vectors[rows] @ references.T).max(axis=1)
            for answer, value in zip(own, np.clip(expected, 0, top).tolist(), strict=True):
                mark = {"score": round(value / step) * step, "expected": value, "needs_review": False}
                print(json.dumps({"answer_id": answer["answer_id"], **mark}), file=file)


if __name__ == "__main__":
    *_, questions_argument, answers_argument, _, out_argument = sys.argv  # [--svm] grade QUESTIONS ANSWERS -o OUT
    main(questions_argument, answers_argument, out_argument, svm=sys.argv[1] == "--svm")
