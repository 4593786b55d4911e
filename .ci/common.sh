# shellcheck shell=bash
# What the CI scripts share. Each of them can be run alone, once .ci/install has been.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/amazon-chess-ci
export CROSS_RUST=1.94.0
export OTHER_SYSTEMS="x86_64-pc-windows-msvc aarch64-apple-darwin"
RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
export RUST_VERSION
export CARGO_TARGET_DIR=$PWD/target
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0 CARGO_PROFILE_TEST_DEBUG=0
export PATH=$TOOLS/cbindgen/bin:$TOOLS/fuzz/bin:$TOOLS/python/bin:$TOOLS/node/node_modules/.bin:$PATH:/usr/games
export AMAZON=$CARGO_TARGET_DIR/debug/amazon
export RELEASE=32b3489

SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT

export BEGAN=${BEGAN:-$EPOCHSECONDS}
step() { printf '\n== %s (at %d s)\n' "$*" $((EPOCHSECONDS - BEGAN)); }

# Runs a command with another Rust version, which has a target folder of its own.
with_rust() {
    local version=$1
    shift
    PATH=$TOOLS/rust-$version/bin:$PATH CARGO_TARGET_DIR=$CARGO_TARGET_DIR/rust-$version "$@"
}

# Runs a command with the benchmarks' peers, which have a target folder of their own.
with_peers() { RUSTFLAGS="--cfg peers" CARGO_TARGET_DIR=$CARGO_TARGET_DIR/peers "$@"; }

# Builds the command as the tests do, and saves its answers for all pairs as $SCRATCH/vectors.csv.
build_command() {
    cargo test --locked --no-run --quiet
    "$AMAZON" vectors >"$SCRATCH/vectors.csv"
}

# Puts the last release's manual and examples in $SCRATCH/released, with the steps of the changelog applied.
unpack_release() {
    mkdir "$SCRATCH/released"
    git archive "$RELEASE" README.md docs examples | tar -x -C "$SCRATCH/released"
    [ ! -e .ci/upgrade.patch ] || patch --quiet -p1 -d "$SCRATCH/released" <.ci/upgrade.patch
}

# Prints a page's examples in one language, of which there must be some.
examples_in() { awk -v fence="\`\`\`$1" '/^```/ { inside = ($0 == fence); next } inside' "$2" | grep ''; }

# Installs the Python package from its sdist, in the fresh environment $SCRATCH/python.
install_python_package() {
    (cd bindings/python && maturin sdist --out "$SCRATCH")
    python3 -m venv "$SCRATCH/python"
    "$SCRATCH/python/bin/pip" install --quiet "$SCRATCH"/amazon_chess-*.tar.gz 'chess==1.11.*' 'mypy==1.18.*' 'numpy==2.3.*' 'pytest==8.*'
}

# Installs the JavaScript package from its tarball, in the fresh project $SCRATCH/node.
install_javascript_package() {
    with_rust "$CROSS_RUST" npm pack --silent ./bindings/js --pack-destination "$SCRATCH"
    mkdir "$SCRATCH/node"
    echo '{"type": "module"}' >"$SCRATCH/node/package.json"
    npm install --silent --prefix "$SCRATCH/node" "$SCRATCH"/amazon-chess-*.tgz
}

# Runs two lists of commands at once, since much of a build keeps only one core busy.
in_two_lanes() {
    local first second failed=0
    (eval "$1") &
    first=$!
    (eval "$2") >"$SCRATCH/second.log" 2>&1 &
    second=$!
    wait "$first" || failed=1
    wait "$second" || failed=1
    cat "$SCRATCH/second.log"
    step "$([ "$failed" = 0 ] && echo Done || echo FAILED)"
    return "$failed"
}
