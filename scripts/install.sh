#!/bin/sh
# Installs Photofinish's two programs on Linux or macOS, after checking the archive's checksum.
#
#   install.sh [DIR]    DIR is /usr/local/bin if you may write there, and otherwise ~/.local/bin
set -eu

# scripts/release fills these in.
version='@VERSION@'
downloads='@DOWNLOADS@'

fail() { echo "error: $*" >&2 && exit 1; }
has() { command -v "$1" >/dev/null; }

fetch() {
  if has curl; then
    curl --fail --silent --show-error --location --output "$work/$1" "$downloads/$1"
  elif has wget; then
    wget -q -O "$work/$1" "$downloads/$1"
  else
    fail "install curl or wget first"
  fi || fail "cannot download $downloads/$1. Nothing was installed"
}

checksum() {
  if has sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | cut -d' ' -f1
}

# In a function, so that a download that is cut short runs nothing.
main() {
  case $downloads in
    @*) fail "this copy belongs to no release. Take install.sh from the repository's releases" ;;
  esac
  case $#:${1:-} in
    0: | 1:[!-]*) ;;
    *) fail "usage: install.sh [DIR]" ;;
  esac

  system="$(uname -s) $(uname -m)"
  case $system in
    'Linux x86_64') target=x86_64-unknown-linux-musl ;;
    'Linux aarch64' | 'Linux arm64') target=aarch64-unknown-linux-musl ;;
    'Darwin x86_64') target=x86_64-apple-darwin ;;
    'Darwin arm64') target=aarch64-apple-darwin ;;
    MINGW* | MSYS* | CYGWIN*) fail "on Windows, run this in PowerShell: irm $downloads/install.ps1 | iex" ;;
    *) fail "there is no archive for $system. docs/hosting.md says how to build from source" ;;
  esac

  if [ -w /usr/local/bin ]; then dir=${1:-/usr/local/bin}; else dir=${1:-$HOME/.local/bin}; fi
  { mkdir -p "$dir" && [ -w "$dir" ]; } || fail "cannot write to $dir. Use sudo, or name another directory"
  dir=$(CDPATH='' cd "$dir" && pwd)

  # Beside the programs, so that each is replaced in one step, even while it runs.
  work=$(mktemp -d "$dir/.photofinish.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM

  name=photofinish-$version-$target
  echo "Downloading $name.tar.gz"
  fetch "$name.tar.gz"
  fetch "$name.tar.gz.sha256"
  found=$(checksum "$work/$name.tar.gz")
  [ -n "$found" ] || fail "install sha256sum or shasum first"
  [ "$found" = "$(cut -d' ' -f1 "$work/$name.tar.gz.sha256")" ] ||
    fail "the archive does not match its checksum. Nothing was installed: try again"

  tar -xzf "$work/$name.tar.gz" -C "$work" "$name/photofinish-server" "$name/photofinish"
  "$work/$name/photofinish-server" --version >/dev/null ||
    fail "the program does not run on this system. Nothing was installed"
  mv -f "$work/$name/photofinish-server" "$work/$name/photofinish" "$dir"

  server=photofinish-server
  echo "Photofinish $version is in $dir."
  if [ "$(command -v $server)" != "$dir/$server" ]; then
    echo "To run it by its name alone, add this to your shell's profile:"
    echo "  export PATH=\"$dir:\$PATH\""
    server="'$dir/$server'"
  fi
  echo
  echo "  For friends on this network:  $server --open"
  echo "  For friends anywhere:         $server --open --share"
}

main "$@"
