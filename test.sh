#!/usr/bin/env bash
# Runs the Rust tests, then those of the Python module in .venv.
set -euo pipefail
cd "$(dirname "$0")"

[ -x .venv/bin/python ] || python3 -m venv .venv
source .venv/bin/activate
pip install --quiet "pip>=25.1" && pip install --quiet --no-compile --group test &

# One build serves both, where maturin would compile the library a second time.
export PYO3_BUILD_EXTENSION_MODULE=1
both=(--locked --package casus-belli --package casus-python)
cargo build "${both[@]}" --lib --tests
wait $!
find "${CARGO_TARGET_DIR:-target}/debug" -maxdepth 1 \( -name lib_native.so -o -name lib_native.dylib \) \
    -exec cp {} python/casus/_native.abi3.so \;
echo "$PWD/python" > "$(python -c 'import site; print(site.getsitepackages()[0])')/casus.pth"

cargo test "${both[@]}"
pytest
