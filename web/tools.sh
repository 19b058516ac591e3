# shellcheck shell=bash
# The tools that a build for the browser needs. The caller sets `root` to the project's folder.

wasm=wasm32-unknown-unknown
# The program and the crate must be of one version.
bindgen_version=$(sed -n '/^name = "wasm-bindgen"/{n;s/[^0-9.]//gp;}' "${root:?}/Cargo.lock")

# `.ci/run` installs here what the machine lacks.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/inarow/web
PATH=$tools/bin:$PATH

has_wasm_target() {
    [ -d "$(rustc --print target-libdir --target $wasm 2>/dev/null)" ]
}

has_bindgen() {
    [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen_version" ]
}

install_tools() {
    if ! has_wasm_target && ! rustup target add $wasm; then
        micromamba create -y -q -p "$tools" -c conda-forge rust=1.96.0 rust-std-$wasm=1.96.0
        hash -r
    fi
    has_bindgen || cargo install wasm-bindgen-cli --version "$bindgen_version" --bin wasm-bindgen \
        --debug --force --root "$tools"
}
