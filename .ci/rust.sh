# shellcheck shell=bash
# For a script that needs a Rust other than the one on the PATH. It comes from conda-forge if `micromamba` is
# installed, and otherwise from rustup.

# The newest Rust for which conda-forge has all the targets that are checked.
# shellcheck disable=SC2034
recent=1.94.0

# use_rust FOLDER VERSION [TARGET...]
use_rust() {
  local version=$2 prefix=$1/rust-$2
  shift 2
  if command -v micromamba >/dev/null; then
    [ -x "$prefix/bin/cargo" ] ||
      micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "rust=$version" "${@/#/rust-std-}"
    PATH=$prefix/bin:$PATH
  else
    rustup toolchain install "$version" --profile minimal --component clippy "${@/#/--target=}"
    export RUSTUP_TOOLCHAIN=$version
  fi
  rustc --version
}
