PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed

.PHONY: demo test lint template benchmark

demo: $(READY)
	$(BIN)/statgrade demo

test: $(READY)
	$(BIN)/pytest -q -n auto

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

template: $(READY)
	rm -rf student_template
	$(BIN)/statgrade start student_template
	rm -f student_template/homework/*.csv student_template/homework/*.npy  # the book's data is not committed

benchmark: $(READY)
	$(BIN)/python tests/benchmarks/class_speed.py
	$(BIN)/python tests/benchmarks/homework_speed.py
	$(BIN)/python tests/benchmarks/nbgrader_speed.py
	$(BIN)/python tests/benchmarks/interface_speed.py
	$(BIN)/python tests/benchmarks/course_speed.py
	$(BIN)/python tests/benchmarks/cluster_speed.py

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -c constraints.txt -e '.[dev]'
	$(BIN)/python -m pip install -q -c constraints.txt --no-deps ISLP  # which would bring torch
	touch $@
