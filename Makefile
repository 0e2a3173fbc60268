# `make run` and `make test` set up all that they need. docs/running.md has the details.

BIN := .venv/bin
UP_FLAGS := $(if $(filter-out 0,$(LAN)),--lan)

.PHONY: run test lint format setup venv servers lock
.NOTPARALLEL:

run: venv
	@scripts/get-servers.sh --unless-named
	@exec $(BIN)/ddz up $(UP_FLAGS) $(ARGS)

test: setup
	$(BIN)/pytest $(ARGS)

lint: venv
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: venv
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

setup: venv servers

venv:
	@scripts/make-venv.sh

servers: venv
	@scripts/get-servers.sh

# Keeps the pinned versions where it can; `make lock ARGS=--upgrade` moves them all.
lock: venv
	$(BIN)/uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--custom-compile-command "make lock" --no-annotate --quiet -o requirements.lock $(ARGS)
