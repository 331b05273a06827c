#!/usr/bin/env bash
# Runs the Rust tests, then builds the Python module in .venv and runs its tests.
set -euo pipefail
cd "$(dirname "$0")"

cargo test --locked

[ -x .venv/bin/python ] || python3 -m venv .venv
source .venv/bin/activate
pip install --quiet "pip>=25.1"
pip install --quiet --group test
maturin develop --locked --quiet
pytest
