# `make run`, `make quick`, `make test` and `make lint` each install what they need into .venv first.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run quick test lint

run: $(VENV)/run.installed
	@$(BIN)/lexdb serve $(ARGS)

quick: $(VENV)/test.installed
	$(BIN)/pytest --quick --numprocesses=2 --dist=loadfile --no-loadscope-reorder $(ARGS)

# Three processes keep two cores busy, as some tests wait for leases to run out.
test: $(VENV)/test.installed
	$(BIN)/pytest --numprocesses=3 --dist=loadfile --no-loadscope-reorder $(ARGS)

lint: $(VENV)/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/run.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	@touch $@

$(VENV)/test.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable '.[test]'
	@touch $(VENV)/run.installed $@

$(VENV)/dev.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable '.[dev]'
	@touch $(VENV)/run.installed $(VENV)/test.installed $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		found=$$($(PYTHON) --version 2>&1) || found='not found'; \
		echo "lexdb needs Python 3.11 or later, and $(PYTHON) is $$found." \
			"Name a newer one, as in: make $(or $(MAKECMDGOALS),run) PYTHON=python3.12" >&2; \
		exit 1; }
	$(PYTHON) -m venv $(VENV)
