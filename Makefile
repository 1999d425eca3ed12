PYTHON ?= python3
ifeq ($(OS),Windows_NT)
BIN := .venv/Scripts
else
BIN := .venv/bin
endif
# The folder with yardstick.py, cases/ and data/. Only `weights` and `bench` need it.
SHARED ?= ../shared

.PHONY: install run test weights bench lock

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	$(BIN)/python -c "open('$@', 'w').close()"

run: install
	$(BIN)/nuqta grade examples/questions.csv examples/answers.csv

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m pytest

weights: install
	$(BIN)/python -m nuqta.training.answer_weights $(SHARED)/data/short-answers src/nuqta/answers/weights

bench: install
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[bench]"
	$(BIN)/python benchmarks/run.py $(SHARED)

# Pins the newest versions that pyproject.toml allows.
lock:
	$(PYTHON) -m venv --clear build/lock
	$(subst .venv,build/lock,$(BIN))/python -m pip install --quiet ".[dev]"
	$(subst .venv,build/lock,$(BIN))/python -m pip list --format freeze --exclude nuqta --exclude pip --exclude setuptools > constraints.txt
