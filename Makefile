PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
WORKERS ?= 4
CATALOGUE = sopel_casino/locales/casino.pot

# The tests start many Pythons, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play play-web test test-all test-slow test-networks lint catalogue fuzz bench bench-scores bench-uno poker-ranking blackjack-edge
.PHONY: bench-backup bench-holdem bench-charts holdem-habits holdem-table holdem-ranking holdem-replay evening reference

play: $(VENV)/has-package
	@$(BIN)/sopel-casino play $(ARGS)

play-web: $(VENV)/has-web
	@$(BIN)/sopel-casino play --web $(ARGS)

SLOW = server or packaging or fuzz

test: $(VENV)/has-test
	$(BIN)/pytest -n $(WORKERS) --dist worksteal -m "not (network or $(SLOW))" $(ARGS)

test-all: test test-slow test-networks

test-slow: $(VENV)/has-test
	$(BIN)/pytest -n $(WORKERS) --dist worksteal -m "not network and ($(SLOW))" $(ARGS)

# These wait rather than compute.
test-networks: $(VENV)/has-test
	$(BIN)/pytest -n 20 --dist worksteal -m network tests/live $(ARGS)

lint: $(VENV)/has-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	$(BIN)/python -m tools.catalogue --only-template $(VENV)/casino.pot
	@diff -u $(CATALOGUE) $(VENV)/casino.pot || { echo 'Run `make catalogue`.'; exit 1; }

catalogue: $(VENV)/has-package
	$(BIN)/python -m tools.catalogue

reference: $(VENV)/has-package
	$(BIN)/python -m tools.reference

evening: $(VENV)/has-test
	@$(BIN)/python -m tests.locales.evening $(ARGS)

EXAMPLES ?= 5000
fuzz: $(VENV)/has-test
	CASINO_FUZZ=$(EXAMPLES) $(BIN)/pytest -n auto --timeout 0 -m "fuzz and not server" $(ARGS)

bench: $(VENV)/has-test
	$(BIN)/python -m benchmarks.tables $(ARGS)

bench-scores: $(VENV)/has-test
	$(BIN)/python -m benchmarks.scores $(ARGS)

bench-backup: $(VENV)/has-test
	$(BIN)/python -m benchmarks.backup $(ARGS)

bench-uno: $(VENV)/has-test
	$(BIN)/python -m benchmarks.uno_expert $(ARGS)

poker-ranking: $(VENV)/has-test
	$(BIN)/python -m benchmarks.poker_ranking

bench-holdem: $(VENV)/has-test
	$(BIN)/python -m benchmarks.holdem_expert $(ARGS)

bench-charts: $(VENV)/has-train
	$(BIN)/python -m benchmarks.holdem_charts $(ARGS)

holdem-habits: $(VENV)/has-package
	$(BIN)/python -m benchmarks.holdem_habits "$(or $(FOLDER),$(error Set FOLDER to a folder of .phh files))"

holdem-table: $(VENV)/has-train
	$(BIN)/python -m tools.holdem.train $(ARGS)

holdem-ranking: $(VENV)/has-test
	$(BIN)/python -m benchmarks.holdem_ranking

holdem-replay: $(VENV)/has-test
	$(BIN)/python -m benchmarks.holdem_replay "$(or $(FOLDER),$(error Set FOLDER to a folder of .phh files))"

blackjack-edge: $(VENV)/has-test
	$(BIN)/python -m benchmarks.blackjack_edge $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-package: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

node_modules: package-lock.json
	npm ci --silent --ignore-scripts
	@touch $@

$(VENV)/has-web $(VENV)/has-test $(VENV)/has-dev $(VENV)/has-train: $(VENV)/has-%: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
