# Sourced by the project's scripts, to get what they need beyond Rust and a C compiler.

tools_dir=${XDG_CACHE_HOME:-$HOME/.cache}/orebit-tools
target_dir=${CARGO_TARGET_DIR:-target}
[[ $target_dir == /* ]] || target_dir=$PWD/$target_dir

has_target() {
    compgen -G "$(rustc --print target-libdir --target "${1:-wasm32-unknown-unknown}")/libstd-*" > /dev/null
}

# Where rustup cannot add the target, a whole toolchain from conda-forge goes first on the PATH.
ensure_wasm_target() {
    has_target && return
    local limit=(timeout 180)
    command -v timeout > /dev/null || limit=(env)
    if [ ! -x "$tools_dir/rust/bin/rustc" ]; then
        "${limit[@]}" rustup target add wasm32-unknown-unknown && has_target && return
        micromamba create --yes --quiet -p "$tools_dir/rust" -c conda-forge \
            rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 || {
            echo "The wasm target is missing. Run: rustup target add wasm32-unknown-unknown" >&2
            return 1
        }
    fi
    export PATH="$tools_dir/rust/bin:$PATH"
}

install_packages() {
    local as_root=(env)
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" > /dev/null || {
        echo "The tests need Debian's packages $*, or their like. Install those, and run them again." >&2
        return 1
    }
}

# ensure_program PROGRAM PACKAGE...: installs Debian packages unless the program is on the PATH.
ensure_program() {
    command -v "$1" > /dev/null || install_packages "${@:2}"
}

# Node, and the packages that test and check the viewer's page.
ensure_viewer_packages() {
    ensure_program npm nodejs npm || return
    [ host/viewer/node_modules/.package-lock.json -nt host/viewer/package-lock.json ] ||
        npm --prefix host/viewer ci --no-audit --no-fund --ignore-scripts
}

# A stock Firefox, unless FIREFOX names one.
ensure_firefox() {
    [ -n "${FIREFOX:-}" ] || command -v firefox > /dev/null || ensure_program firefox-esr firefox-esr
}

# use_python_packages NAME REQUIREMENT...: puts a Python that has them first on the PATH.
use_python_packages() {
    local folder
    folder=$tools_dir/python-$1-$(cksum <<< "$*" | cut -d ' ' -f 1)
    if [ ! -e "$folder/whole" ]; then
        ensure_program python3 python3 python3-venv || return
        python3 -m venv "$folder" || return
        "$folder/bin/pip" install --quiet --disable-pip-version-check "${@:2}" || return
        touch "$folder/whole"
    fi
    export PATH="$folder/bin:$PATH"
}

# The linters, and all that the Python package's tests and its example use.
ensure_python_tools() {
    use_python_packages tools ruff==0.17.8 mypy==2.5.0 pytest==9.2.0 numpy==2.4.6 gymnasium==1.4.0 \
        pettingzoo==1.28.0 pandas==3.1.2 jax==0.10.2 optax==0.2.9
}

ensure_target() {
    has_target "$1" || rustup target add "$1" || {
        echo "A target of Rust's is missing. Run: rustup target add $1" >&2
        return 1
    }
}

# The target of new Rust projects.
ensure_wasi_target() {
    ensure_target wasm32-wasip1
}

# The C and C++ libraries that clang needs for WASI.
ensure_wasi_libraries() {
    ensure_program clang++ clang && ensure_program wasm-ld lld || return
    clang++ --target=wasm32-wasi -fno-exceptions -mexec-model=reactor -include string -x c++ /dev/null \
        -o /dev/null 2> /dev/null ||
        install_packages wasi-libc libc++-dev-wasm32 libclang-rt-dev-wasm32
}

# Puts a Go that can export functions from a module on the PATH.
ensure_go() {
    local version=1.26.3
    local folder=$tools_dir/go-$version
    [ -x "$folder/bin/go" ] ||
        micromamba create --yes --quiet -p "$folder" -c conda-forge "go-nocgo=$version" || {
        echo "The tests need Go $version, which micromamba gets from conda-forge." >&2
        return 1
    }
    export PATH="$folder/bin:$PATH"
}

# Puts AssemblyScript's compiler on the PATH.
ensure_assemblyscript() {
    local version=0.28.20
    local folder=$tools_dir/assemblyscript-$version
    ensure_program npm nodejs npm || return
    [ -x "$folder/node_modules/.bin/asc" ] ||
        npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$folder" "assemblyscript@$version" || return
    # Beside it is a wasm-opt, which clang would run on every module if it were on the PATH.
    mkdir -p "$folder/bin" && ln -sf ../node_modules/.bin/asc "$folder/bin/asc" || return
    export PATH="$folder/bin:$PATH"
}

# Has cargo compile QuickJS, for the JavaScript engine, with clang and Debian's wasi-libc.
use_clang_for_quickjs() {
    ensure_wasi_target && ensure_wasi_libraries || return
    export RQUICKJS_SYS_NO_WASI_SDK=1 CC_wasm32_wasip1=clang AR_wasm32_wasip1=ar
    # Cargo compiles again when the flags change, but not when the header does.
    local header=$PWD/guest-sdk/js/stack.h
    export CFLAGS_wasm32_wasip1="--target=wasm32-wasi -O2 -mbulk-memory -mnontrapping-fptoint -msign-ext \
        -include $header -DOREBIT_HEADER=$(cksum < "$header" | cut -d ' ' -f 1)"
}

# build_starters OREBIT: builds the starter of each compiled language, and lists the modules in `starters`.
build_starters() {
    ensure_wasi_target && ensure_wasi_libraries && ensure_go || return
    local language folder
    starters=()
    for language in rust c cpp go; do
        folder=$target_dir/soak/$language-starter
        [ -d "$folder" ] || "$1" new --lang $language "$folder" > /dev/null || return
        starters+=("$("$1" build "$folder")") || return
    done
}

# Builds the first release in `first_release`, with the benchmarks' probe beside its `orebit`.
build_first_release() {
    first_release=$target_dir/first-release
    if [ ! -d "$first_release" ]; then
        mkdir -p "$first_release.part/host/runtime/src/bin"
        git archive 9a98d09 | tar -x -C "$first_release.part" || return
        mv "$first_release.part" "$first_release"
    fi
    cp -p bench/src/probe.rs "$first_release/host/runtime/src/bin/orebit-probe.rs"
    (cd "$first_release" && cargo build --release --locked --target-dir target --package orebit --package orebit-runtime --bins)
}
