# Every target sets up .venv by itself. PYTHON picks the interpreter: make run PYTHON=python3.13
VENV ?= .venv
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := $(VENV)/Scripts
else
PYTHON ?= python3
BIN := $(VENV)/bin
endif

.PHONY: run demo test lint bench docs

run: $(VENV)/.run
	@$(BIN)/tenagain run

demo: $(VENV)/.demo
	@$(BIN)/tenagain demo $(if $(GAME),--game $(GAME))

test: $(VENV)/.dev
	$(BIN)/pytest -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks

docs: $(VENV)/.dev
	$(BIN)/python -m docs.generate

$(VENV)/.created:
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Ten Again needs Python 3.11 or newer. Name one like this: make demo PYTHON=python3.13')"
	$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -c "open('$@', 'w').close()"

# One stamp for each set of dependencies, so that hosting the bot doesn't install the test tools.
$(VENV)/.demo: EXTRA := [demo]
$(VENV)/.dev: EXTRA := [dev]
$(VENV)/.run $(VENV)/.demo $(VENV)/.dev: pyproject.toml | $(VENV)/.created
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(EXTRA)"
	@$(BIN)/python -c "open('$@', 'w').write('installed')"
