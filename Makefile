PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
WORKERS ?= 4

.PHONY: play test lint fuzz bench bench-scores bench-uno poker-ranking blackjack-edge

play: $(VENV)/has-package
	@$(BIN)/sopel-casino play $(ARGS)

test: $(VENV)/has-test
	$(BIN)/pytest -n $(WORKERS) --dist worksteal $(ARGS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

EXAMPLES ?= 5000
fuzz: $(VENV)/has-test
	CASINO_FUZZ=$(EXAMPLES) $(BIN)/pytest -n auto --timeout 0 -m "fuzz and not server" $(ARGS)

bench: $(VENV)/has-test
	$(BIN)/python -m benchmarks.tables $(ARGS)

bench-scores: $(VENV)/has-test
	$(BIN)/python -m benchmarks.scores $(ARGS)

bench-uno: $(VENV)/has-test
	$(BIN)/python -m benchmarks.uno_expert $(ARGS)

poker-ranking: $(VENV)/has-test
	$(BIN)/python -m benchmarks.poker_ranking

blackjack-edge: $(VENV)/has-test
	$(BIN)/python -m benchmarks.blackjack_edge $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-package: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/has-test $(VENV)/has-dev: $(VENV)/has-%: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
