PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

# The tests start many processes, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test check check-docker drill simulate format requirements translations

# ARGS is passed on: make demo ARGS="--port 9000", make test ARGS=tests/engine
demo: $(READY)
	HITFIRE_DATA="$${HITFIRE_DATA:-.demo}" $(BIN)/hitfire demo $(ARGS)

# Tests often wait for a worker or a browser, so even two cores keep three processes busy.
test: $(READY)
	$(BIN)/pytest -q -n 3 --dist loadfile $(or $(ARGS),-m "not slow")

drill: $(READY)
	$(BIN)/python -m tests.drill $(ARGS)

simulate: $(READY)
	$(BIN)/python -m tests.simulator $(ARGS)

check: $(READY) node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	HITFIRE_DATA=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports
	.ci/check-scripts

# Needs no Docker engine, only Compose and hadolint.
COMPOSE ?= docker compose
check-docker:
	POSTGRES_PASSWORD=x SECRET_KEY=x HITFIRE_URL=x $(COMPOSE) -f docker/compose.yaml config --quiet
	hadolint docker/Dockerfile

format: $(READY)
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

# Needs GNU gettext. ARGS="--locale it" starts a new language.
translations: $(READY)
	$(BIN)/python -m hitfire.locale $(ARGS)

requirements: $(READY)
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra server \
		--no-annotate --custom-compile-command "make requirements" pyproject.toml -o requirements.txt

node_modules/ready: package.json package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts
	touch $@

$(READY): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	PYTHONWARNINGS=ignore $(BIN)/pip install --quiet --constraint requirements.txt --editable ".[dev]"
	touch $@
