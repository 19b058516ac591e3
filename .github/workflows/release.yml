name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install the tools
        run: root=$PWD bash -ec '. web/tools.sh && install_tools'
      - run: web/build target/site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: target/site

  build:
    needs: site
    strategy:
      matrix:
        include:
          # Not the latest, since an older C library lets the programs run on more machines.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      SUFFIX: ${{ matrix.suffix }}
      INAROW_SITE: ${{ vars.INAROW_SITE || 'inarow://play/' }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: site
      - name: Pack the programs
        run: |
          name=inarow-$GITHUB_REF_NAME-$TARGET
          mkdir "$name" packed
          cp "target/$TARGET/release/"{inarow,pbrain-inarow}"$SUFFIX" README.md LICENSE-* "$name"
          cp -r assets configs docs site "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$name.zip" "$name"
          else
            tar czf "packed/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: packed-${{ matrix.target }}
          path: packed

  # One abi3 wheel serves every Python from 3.10 on.
  wheels:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64 }
          - { os: ubuntu-24.04-arm, target: aarch64 }
          - { os: windows-latest, target: x64 }
          - { os: macos-latest, target: aarch64 }
          - { os: macos-latest, target: x86_64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --manifest-path python/Cargo.toml --out packed
      - uses: actions/upload-artifact@v4
        with:
          name: packed-wheel-${{ matrix.os }}-${{ matrix.target }}
          path: packed

  publish:
    needs: [build, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: packed-*
          path: packed
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packed/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
