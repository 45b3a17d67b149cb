PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
BIN = .venv/bin

.PHONY: run test lint wheel-check bench-odds

run: .venv/.runs
	BELLPULL_DATA="$${BELLPULL_DATA:-.data}" $(BIN)/python manage.py serve --demo --host $(HOST) --port $(PORT)

test: .venv/.tests
	$(BIN)/python -m pytest

lint: export BELLPULL_DATA = .venv/lint-data
lint: .venv/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint templates --lint
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

bench-odds: .venv/.tests
	$(BIN)/python -m tests.benchmarks.odds

wheel-check:
	$(PYTHON) .ci/check_install.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Bellpull needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.runs: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.tests: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.runs
