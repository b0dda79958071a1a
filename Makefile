SHELL := bash
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run install test test-all lint benchmarks

run: $(INSTALLED)
	@echo "Building the table. The first run also downloads 1.9 GB of models."
	@set -o pipefail; $(BIN)/snakemake --cores all --quiet rules progress 2>&1 \
		| grep --line-buffered --invert-match --extended-regexp '^(Select jobs|Execute [0-9]+ jobs)'
	@$(BIN)/gistmill table

install: $(INSTALLED)

test: $(INSTALLED)
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow"

test-all: $(INSTALLED)
	$(BIN)/pytest

benchmarks: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[benchmarks]"
	$(BIN)/python -m benchmarks "$(or $(DATA),data)" $(ONLY)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("gistmill needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --constraint constraints.txt --editable ".[dev]"
	touch $@
