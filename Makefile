PYTHON ?= python3
BIN := .venv/bin
DEFAULTS := hungergames/config/defaults/*.yml hungergames/games/*/*.yml

.PHONY: run demo test-tools test test-jar test-peers lint bench config docs

run: .venv/installed
	@$(BIN)/hungergames serve

demo: .venv/installed
	@$(BIN)/hungergames demo

test-tools: .venv/test-tools .venv/mecha/installed tests/clients/node_modules

test: test-tools
	$(BIN)/pytest -n 4 --dist worksteal $(ARGS)

# Plays the stage contract on your own server jar, in a new world: make test-jar JAR=paper.jar VERSION=26.1
test-jar: .venv/test-tools tests/clients/node_modules
	@test -f "$(JAR)" -a -n "$(filter 1.21.11 26.1,$(VERSION))" || { echo "Usage: make test-jar JAR=FILE VERSION=1.21.11|26.1"; exit 2; }
	@printf "Running the jar needs you to accept Mojang's EULA: https://aka.ms/MinecraftEULA\nType yes to accept it: "; \
		read answer; test "$$answer" = yes || { echo "Not accepted, so nothing was run."; exit 1; }
	HG_TEST_EULA=accepted HG_TEST_JAR="$$(realpath "$(JAR)")" HG_TEST_JAR_VERSION=$(VERSION) $(BIN)/pytest --timeout 600 tests/e2e/test_stage_contract.py

# Plays with other people's proxies, clients and servers: see docs/development/testing.md.
test-peers: .venv/test-tools tests/clients/node_modules
ifndef HG_TEST_AZALEA
	cargo +nightly build --manifest-path tests/peers/azalea/Cargo.toml --target-dir .venv/azalea
endif
	HG_TEST_AZALEA="$${HG_TEST_AZALEA:-.venv/azalea/debug/azalea-player}" $(BIN)/pytest --timeout 600 tests/peers $(ARGS)

# Takes about 25 minutes. ARGS picks one part, as in ARGS="crowd 500": see ARGS=--help
bench: .venv/test-tools benchmarks/flying_squid/node_modules
	$(BIN)/python -m benchmarks.whole_server $(ARGS)

lint: .venv/test-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# For developers: after a change to the default files, this overwrites config/ with them.
config:
	cp $(DEFAULTS) config/

# After a change to a key or a command, this rewrites its table in the manual.
docs: .venv/installed
	$(BIN)/python -m tools.reference

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "hungergames needs Python 3.11 or newer. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/test-tools: .venv/installed
	$(BIN)/pip install --quiet --editable '.[test]'
	@touch $@

# Apart from the other tools, whose pins it clashes with. The release that has the newest command
# trees needs Python 3.14, where the older one fails. Before 3.14 it is unpacked for its data alone.
.venv/mecha/installed: | .venv/installed
	$(BIN)/pip install --quiet --no-warn-conflicts --target $(@D)/parser \
		'mecha==0.101.0; python_version < "3.14"' 'mecha==0.107.0; python_version >= "3.14"'
	$(BIN)/pip install --quiet --no-deps --no-compile --ignore-requires-python --target $(@D)/trees mecha==0.107.0
	@touch $@

%/node_modules: %/package.json .venv/test-tools
	PATH="$(CURDIR)/$(BIN):$$PATH" npm --prefix $* install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error
	@touch $@
