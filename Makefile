# Needs only Python 3.11 or later. Pass options on with ARGS: make run ARGS="--port 8001"

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python .venv --constraint constraints.txt --editable .
# Checks load the settings, which must not touch your own site.
SCRATCH := MOTORPOOL_DATA=.venv/scratch DATABASE_URL=

.PHONY: run test test-postgresql lint bench

run: .venv/for-running
	@exec $(BIN)/motorpool serve $(ARGS)

test: .venv/for-developing
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

test-postgresql: .venv/for-developing
	$(BIN)/python -m tests.on_postgresql --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/for-developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/python manage.py makemigrations --check --dry-run

bench: .venv/for-developing
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Motorpool needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	@echo "Setting up .venv, which happens once."
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt uv

.venv/for-running: pyproject.toml constraints.txt | $(BIN)/uv
	@$(INSTALL)
	@touch $@

.venv/for-developing: pyproject.toml constraints.txt | $(BIN)/uv
	@$(INSTALL) --group dev
	@touch $@
