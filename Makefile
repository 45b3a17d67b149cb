PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
VENV ?= .venv
# In their own order, so that the browser tests stay together and share one demo server.
PYTEST ?= --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
BIN = $(VENV)/bin
# Nothing is compiled as it is installed, so with this every process would compile it all again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-postgres lint wheel-check recipe-check bench pictures

run: $(VENV)/.runs
	BELLPULL_DATA="$${BELLPULL_DATA:-.data}" $(BIN)/python manage.py serve --demo --host $(HOST) --port $(PORT)

test: $(VENV)/.tests
	$(BIN)/python -m pytest $(PYTEST)

test-postgres: $(VENV)/.tests
	$(BIN)/python -m tests.postgres $(BIN)/python -m pytest $(PYTEST) -m 'not browser' --ignore tests/rules $(ONLY)

lint: export BELLPULL_DATA = $(VENV)/lint-data
lint: $(VENV)/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint templates --lint
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

bench: $(VENV)/.tests
	npm install --silent --no-package-lock --ignore-scripts --prefix tests/benchmarks/peer
	$(BIN)/python -m tests.benchmarks $(ONLY)

pictures: $(VENV)/.tests
	$(BIN)/python -m tests.illustrations

wheel-check:
	$(PYTHON) .ci/check_install.py

recipe-check:
	$(PYTHON) .ci/check_recipe.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Bellpull needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runs: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.tests: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable '.[dev]'
	@touch $@ $(VENV)/.runs
