# Installs those of the named Debian packages that are missing.
apt_install() {
  local missing=() package sudo=()
  for package in "$@"; do
    dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Enters the Python environment in this folder, which is made if need be, with the tools that check `crates/python`.
python_tools() {
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
  [ -x "$1/bin/pip" ] || python3 -m venv "$1"
  source "$1/bin/activate"
  pip install --quiet --no-compile --requirement crates/python/requirements-dev.txt
}

# From `crates/python`.
lint_python() {
  ruff format --check
  ruff check
  mypy
}

# Puts a toolchain from conda-forge first on the path, with these packages beside `rust`. It serves where rustup can fetch nothing.
conda_rust() {
  local tools=${WORLDLOOM_TOOLCHAIN:-$(realpath -m "${CARGO_TARGET_DIR:-target}")/conda-rust} verb=create
  [ ! -d "$tools" ] || verb=install
  micromamba $verb --yes --quiet --prefix "$tools" --channel conda-forge rust "$@"
  export PATH=$tools/bin:$PATH CARGO=$tools/bin/cargo
}

# Whether the toolchain has a target, or rustup can add it.
has_target() {
  [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1"
}
