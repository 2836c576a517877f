# Sourced by ./run and ./check: sets $python to a Python 3.11 or newer. $PYTHON picks one.
python=
for candidate in ${PYTHON:-} python3 python3.14 python3.13 python3.12 python3.11 python; do
  if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    python=$candidate
    break
  fi
done
if [ -z "$python" ]; then
  echo "Kibitz needs Python 3.11 or newer. Install it, or name it in \$PYTHON." >&2
  exit 1
fi
