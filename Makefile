# `make run` and `make test` set up all that they need. docs/running.md has the details.

BIN := .venv/bin
DOCKER ?= docker
COMPOSE = $(DOCKER) compose --file deploy/compose.yaml
MIGRATE = $(COMPOSE) run --rm --no-deps -T backup migrate --backup-dir /backups
# Node is in .venv where the machine had none of its own.
WITH_NODE := PATH="$$PWD/$(BIN):$$PATH"
NPM := $(WITH_NODE) npm --prefix web --silent
# More workers than cores, because many tests wait for clocks and for other processes.
test: WORKERS ?= 4
test-long test-floors: WORKERS ?= 3
PYTEST_FLAGS = --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder
UP_FLAGS := $(if $(filter-out 0,$(LAN)),--lan)

.PHONY: lua-checker
.PHONY: run test chaos simulate bench lint format setup venv servers chromium lock
.PHONY: test-long test-floors deploy-checkers compose-up k8s-deploy k8s-loadtest k8s-test
.PHONY: k8s-backup k8s-restore
.NOTPARALLEL:

run: venv
	@scripts/get-servers.sh --unless-named
	@exec $(BIN)/ddz up --or-embedded $(UP_FLAGS) $(ARGS)

test: setup postgres chromium deploy-checkers $(if $(ARGS),,test-page)
	$(BIN)/pytest $(PYTEST_FLAGS) -m "not long" $(ARGS)

test-long: setup postgres chromium deploy-checkers collector
	$(BIN)/pytest $(PYTEST_FLAGS) -m long $(ARGS)

test-floors: setup postgres chromium deploy-checkers
	@scripts/make-floors-venv.sh
	@$(BIN)/uv pip install --quiet --python .venv-floors $(COLLECTOR)
	.venv-floors/bin/pytest $(PYTEST_FLAGS) $(ARGS)

# An OpenTelemetry collector. It has no build for some machines, so it is not in the lock.
.PHONY: collector
COLLECTOR := rotel==0.0.1a15
collector: venv
	@$(BIN)/pip install --quiet $(COLLECTOR) || echo "Going on without a collector." >&2

chaos: venv servers
	@scripts/get-libfaketime.sh
	$(BIN)/python -m tests.chaos $(ARGS)

.PHONY: failovers
failovers: venv servers
	$(BIN)/python -m tests.chaos.many_failovers $(ARGS)

.PHONY: postgres archive-faults
archive-faults: venv servers postgres
	$(BIN)/python -m tests.history.faults $(ARGS)

bench: venv servers postgres
	$(BIN)/python -m benchmarks $(ARGS)

# docs/training.md describes these. `make test` needs no PyTorch, which may be a download of gigabytes.
.PHONY: train test-training torch
train: torch
	$(BIN)/python -m ddz_training $(ARGS)

test-training: torch
	$(BIN)/pytest tests/training/with_torch.py $(ARGS)

torch: venv
	@$(BIN)/pip show --quiet torch 2>/dev/null || $(BIN)/pip install --quiet torch==2.13.0

.PHONY: asyncapi
asyncapi: venv
	$(BIN)/python -m ddz_protocol.public.asyncapi >docs/asyncapi.json

simulate: venv
	$(BIN)/python -m tests.sim $(or $(ARGS),--seeds 300)

# docs/operations.md has the variables of these.
k8s-deploy k8s-loadtest k8s-backup k8s-restore:
	@PYTHONPATH=tools python3 -m ddz_k8s $(subst k8s-,,$@)

k8s-test:
	@PYTHONPATH=tools python3 -m tests.deploy

# It goes by the check's words, because Podman loses the exit status of `run --rm`.
compose-up: deploy/.env
	$(if $(IMAGE),,$(DOCKER) build --file deploy/Dockerfile --tag ddz:local .)
	$(COMPOSE) up --wait --no-recreate redis postgres
	@if $(MIGRATE) --check | grep 'needs a migration'; then \
		$(COMPOSE) stop gateway matchmaking table timer bot archive console backup && $(MIGRATE) && \
		echo "With compose, that ddz is: $(COMPOSE) run --rm backup"; fi
	$(COMPOSE) up --wait $(ARGS)

# Adds only the passwords that it lacks. Each starts a line, in case an editor left none open.
.PHONY: deploy/.env
deploy/.env:
	@umask 077; for name in REDIS RABBITMQ POSTGRES; do grep -qs "^$${name}_PASSWORD=" $@ || \
		printf '\n%s\n' "$${name}_PASSWORD=$$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')" >>$@; done

lint: venv page-tools lua-checker
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	luacheck --quiet libs/ddz_store
	$(WITH_NODE) python web/tools/protocol_types.py --check
	$(NPM) run lint

format: venv page-tools
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(NPM) run format

setup: venv servers

venv:
	@scripts/make-venv.sh

servers: venv
	@scripts/get-servers.sh

postgres: venv
	@scripts/get-postgres.sh
	@scripts/get-pgbouncer.sh

chromium: venv
	@scripts/get-chromium.sh

.PHONY: test-proxies
test-proxies: venv servers
	$(BIN)/pytest tests/proxies/documented_examples.py $(ARGS)

.PHONY: test-browsers firefox
test-browsers: setup chromium firefox
	$(BIN)/pytest tests/browser/slow --numprocesses 2 $(ARGS)

firefox:
	@scripts/get-firefox.sh

deploy-checkers:
	@scripts/get-deploy-checkers.sh

lua-checker:
	@scripts/get-lua-checker.sh

# docs/browser.md describes these. `make venv` builds the page whenever its sources have changed.
.PHONY: page page-tools page-types dev-page test-page
page: venv

page-tools: venv
	@$(BIN)/python web/tools/page_build.py --tools

page-types: page-tools
	$(WITH_NODE) python web/tools/protocol_types.py

dev-page: page-tools
	$(NPM) run dev

test-page: page-tools
	$(NPM) test

# Keeps the pinned versions where it can; `make lock ARGS=--upgrade` moves them all.
lock: venv
	$(BIN)/uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--custom-compile-command "make lock" --no-annotate --quiet -o requirements.lock $(ARGS)
