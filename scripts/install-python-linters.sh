#!/usr/bin/env bash
# Puts ruff and mypy in .tools/python/bin: from conda-forge where micromamba is at hand, else with pip.
set -euo pipefail
tools="$(cd "$(dirname "$0")/.." && pwd)/.tools/python"

if [ -x "$tools/bin/ruff" ] && [ -x "$tools/bin/mypy" ]; then
  exit 0
elif command -v micromamba >/dev/null; then
  micromamba create --quiet --yes --prefix "$tools" --channel conda-forge "ruff=0.16" "mypy=2.3"
else
  python3 -m venv "$tools"
  "$tools/bin/pip" install --quiet "ruff==0.16.*" "mypy==2.3.*"
fi
