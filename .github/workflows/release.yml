# A tag such as v0.1.0 builds the program and the wheel for each system, and drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      NAME: worldloom-${{ matrix.target }}
      PROGRAM: worldloom${{ matrix.suffix }}
    steps:
      # Snapshots and packs are compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal && rustup default stable

      - name: Test
        run: cargo test --locked

      - name: Build the program
        run: |
          cargo build --locked --profile dist --package worldloom --features gpu
          mkdir -p dist "$NAME/completions"
          cp -R "target/dist/$PROGRAM" README.md LICENSE-APACHE LICENSE-MIT docs packs "$NAME"
          for shell in bash zsh fish powershell elvish; do
            "$NAME/$PROGRAM" completions "$shell" > "$NAME/completions/worldloom.$shell"
          done
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar -czf "dist/$NAME.tar.gz" "$NAME"; fi

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --locked --profile dist --manifest-path crates/python/Cargo.toml --out dist

      - name: Test the wheel
        env:
          WORLDLOOM_PROGRAM: ${{ github.workspace }}/${{ env.NAME }}/${{ env.PROGRAM }}
        run: |
          python -m pip install dist/*.whl pytest
          python -m pytest crates/python

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
