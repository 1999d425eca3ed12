import csv
from dataclasses import replace

import pytest

import nuqta
from nuqta.answers.prior import load_weights, save_weights
from nuqta.training import answer_weights
from nuqta.training.answer_data import SET_WEIGHTS, read_training_set


@pytest.fixture(scope="module")
def small_data(shared, tmp_path_factory):
    """Twelve answers to each of a few questions of every set."""
    data = tmp_path_factory.mktemp("data")
    for name in SET_WEIGHTS:
        source = shared / "data" / "short-answers" / name
        (data / name).mkdir()
        (data / name / "questions.csv").write_bytes((source / "questions.csv").read_bytes())
        with (source / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        questions = list(dict.fromkeys(row["question_id"] for row in rows))[: 2 if name == "saf" else 8]
        with (data / name / "answers.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            for question in questions:
                own = [row for row in rows if row["question_id"] == question]
                writer.writerows(own[:: len(own) // 12])
    return data


def test_test_splits_are_left_out(small_data):
    with (small_data / "beetle" / "answers.csv").open(encoding="utf-8", newline="") as file:
        splits = {row["answer_id"]: row["split"] for row in csv.DictReader(file)}
    assert len(set(splits.values())) > 1
    assert {splits[answer_id] for answer_id in read_training_set(small_data / "beetle").credit} == {"train"}


def test_rebuilt_weights_replace_the_shipped_ones(small_data, tmp_path, monkeypatch, grade):
    exam = ("Why does ice float?", "It is less dense than liquid water.", "lighter than water", "because it is cold")
    shipped = grade(*exam)
    answer_weights.main(small_data, tmp_path / "answers")
    monkeypatch.setenv("NUQTA_WEIGHTS_DIR", str(tmp_path))
    better, worse = grade(*exam)
    assert better.expected > worse.expected
    assert better.expected != shipped[0].expected


def test_a_weights_folder_without_weights_says_so(tmp_path, monkeypatch, grade):
    monkeypatch.setenv("NUQTA_WEIGHTS_DIR", str(tmp_path))
    with pytest.raises(nuqta.ModelError, match="NUQTA_WEIGHTS_DIR"):
        grade("?", "a", "b")


def test_weights_built_for_other_features_say_so(tmp_path, monkeypatch, grade):
    weights = load_weights()
    save_weights(replace(weights, alone=replace(weights.alone, mean=weights.alone.mean[:-4])), tmp_path / "answers")
    monkeypatch.setenv("NUQTA_WEIGHTS_DIR", str(tmp_path))
    with pytest.raises(nuqta.ModelError, match="another version"):
        grade("?", "a", "b")
