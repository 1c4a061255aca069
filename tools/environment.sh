# For ./play and ./check: keeps .venv in step with the checkout.

find_python() {
  for name in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  echo "Rummoli needs Python 3.11 or later. Install it, or set PYTHON to its path." >&2
  return 1
}

make_venv() {
  python=$(find_python)
  "$python" -m venv --clear .venv >/dev/null 2>&1 && return
  # Debian and Ubuntu ship Python without the part that puts pip in a new environment.
  if "$python" -m venv --clear --without-pip .venv &&
    "$python" -m pip --python .venv/bin/python install --quiet pip >/dev/null 2>&1; then
    return
  fi
  rm -rf .venv
  echo "This Python cannot make a virtual environment. On Debian or Ubuntu, run:" >&2
  echo "  sudo apt install python3-venv" >&2
  return 1
}

# set_up REQUIREMENT: installs it, unless that was done for this folder and these pins.
set_up() {
  pins="$PWD $(cat pyproject.toml constraints.txt | cksum)"
  if ! .venv/bin/python -c 'import pip' 2>/dev/null ||
    [ "$(cat .venv/made-in 2>/dev/null)" != "$PWD" ]; then
    make_venv
    echo "$PWD" >.venv/made-in
  fi
  grep -qsxF "$1 $pins" .venv/installed && return
  echo "Setting up in .venv. This is needed only once." >&2
  .venv/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e "$1" >&2
  printf '%s\n' "$1 $pins" ". $pins" >.venv/installed
}
