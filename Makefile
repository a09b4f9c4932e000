PYTHON ?= python3
VECTORS ?= ../shared/vectors
BIN := .venv/bin
BUF := node_modules/.bin/buf
PROTOS := $(wildcard protos/fairtable_proto/v1/*.proto)
GENERATED ?= libs
PAGE_ROOT ?= .
ROUTES ?= docs/reference/routes.md
WORKERS = 2
TIERS ?= e2e service unit
INSTALL := $(BIN)/python -m tests.support.programs
# The tests of a file share a platform, so a worker takes whole files.
PYTEST = $(if $(findstring postgres,$(ARGS)),$(INSTALL) postgresql &&) \
	$(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder $(ARGS)
# With its default shell, an older make would look for programs on the PATH that it was started with.
SHELL := bash
export PATH := $(CURDIR)/.venv/programs/bin:$(PATH)
# A platform is a dozen processes, and each would compile the same modules at every start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo check test test-system lint page protos api-types routes screenshots conformance bench chaos image wheel locks node

run: .venv/run.stamp
	@exec $(BIN)/fairtable up $(ARGS)

demo: .venv/run.stamp
	@$(BIN)/fairtable demo $(ARGS)

# A third worker uses the time in which service tests wait for a service's next poll.
check: WORKERS = 3
check: lint
	$(PYTEST) -m 'not system' -o testpaths='tests/service tests/unit'

test: .venv/dev.stamp node_modules/.stamp
	$(INSTALL) chromium
	$(PYTEST) -m 'not system' -o testpaths='$(addprefix tests/,$(TIERS))'

# The PostgreSQL cases of service tests, and the long cases of unit tests, are marked `system` too.
test-system: .venv/dev.stamp node_modules/.stamp
	$(INSTALL) chromium postgresql pgbouncer caddy systemd libfaketime
	$(PYTEST) -m system -o testpaths='tests/system tests/service tests/unit'

lint: .venv/dev.stamp node_modules/.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node web/build/catalogues.js
	node_modules/.bin/tsc
	$(BUF) lint
	$(BUF) format --diff --exit-code

page: node_modules/.stamp
	node web/build/page.js "$(PAGE_ROOT)"

protos: .venv/dev.stamp
	PATH="$(CURDIR)/$(BIN):$$PATH" python -m grpc_tools.protoc -Iprotos --python_out=$(GENERATED) \
		--grpc_python_out=$(GENERATED) --mypy_out=quiet:$(GENERATED) --mypy_grpc_out=quiet:$(GENERATED) $(PROTOS)

# Run it after changing a route, or a model in libs/fairtable_api.
api-types: .venv/dev.stamp tools/api_types/node_modules/.stamp
	$(BIN)/python -m tools.api_types $(ARGS)

routes: .venv/dev.stamp
	$(BIN)/python -m tools.route_tables > "$(ROUTES)"

screenshots: .venv/dev.stamp
	$(INSTALL) chromium
	$(BIN)/python -m tools.screenshots

conformance: .venv/run.stamp
	$(BIN)/python -m tools.conformance $(VECTORS)

bench: .venv/dev.stamp tools/bench/boardgame_io/node_modules/.stamp
	$(BIN)/python -m tools.bench $(ARGS)

chaos: .venv/dev.stamp
	$(BIN)/python -m tools.chaos $(ARGS)

# Needs root, buildah and debootstrap. ARGS is a scratch folder.
image: .venv/dev.stamp
	$(INSTALL) caddy
	tools/build_image $(ARGS)

wheel: .venv/dev.stamp
	$(BIN)/python -m build --wheel
	$(BIN)/python -m build --wheel --outdir dist client

# Needs uv. Run it after changing a dependency in pyproject.toml.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
locks:
	$(LOCK) pyproject.toml --group dev -o locks/dev.txt
	$(LOCK) pyproject.toml -c locks/dev.txt -o locks/run.txt
	$(LOCK) --group node -o locks/node.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "fairtable needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/%.stamp: locks/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --require-hashes -r $<
	$(BIN)/pip install --quiet --no-deps --editable .
	@touch $@

node: | $(BIN)/pip
	@$(INSTALL) node

node_modules/.stamp: package-lock.json | node
	npm ci --no-audit --no-fund
	@touch $@

tools/%/node_modules/.stamp: tools/%/package-lock.json | node
	cd $(<D) && npm ci --no-audit --no-fund
	@touch $@
