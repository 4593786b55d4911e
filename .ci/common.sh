# shellcheck shell=bash
# What the CI scripts share. Each of them can be run alone, once .ci/install has been.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/amazon-chess-ci
export CROSS_RUST=1.94.0
RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
export RUST_VERSION
export CARGO_TARGET_DIR=$PWD/target
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0 CARGO_PROFILE_TEST_DEBUG=0
export PATH=$TOOLS/cbindgen/bin:$TOOLS/semver/bin:$TOOLS/python/bin:$TOOLS/node/node_modules/.bin:$PATH:/usr/games
export AMAZON=$CARGO_TARGET_DIR/release/amazon

SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT

step() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS"; }

# Runs a command with another Rust version, which has a target folder of its own.
with_rust() {
    local version=$1
    shift
    PATH=$TOOLS/rust-$version/bin:$PATH CARGO_TARGET_DIR=$CARGO_TARGET_DIR/rust-$version "$@"
}

# Runs a command with the benchmarks' peers, which have a target folder of their own.
with_peers() { RUSTFLAGS="--cfg peers" CARGO_TARGET_DIR=$CARGO_TARGET_DIR/peers "$@"; }

# Builds the command, and saves its answers for all pairs as $SCRATCH/vectors.csv.
build_command() {
    cargo build --locked --release
    "$AMAZON" vectors >"$SCRATCH/vectors.csv"
}
