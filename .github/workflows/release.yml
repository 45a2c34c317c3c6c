# Builds the Python package's wheels for a version tag, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The figures' script is the same in every wheel, so it is built once.
  script:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: rustup update stable
      - run: npm run build && node scripts/package-python.mjs
      - uses: actions/upload-artifact@v6
        with:
          name: generated
          path: |
            python/licenses
            python/src/freewheel/_generated

  wheel:
    needs: script
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64 }
          - { runner: ubuntu-24.04-arm, target: aarch64 }
          - { runner: macos-latest, target: universal2-apple-darwin }
          - { runner: windows-latest, target: x64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: actions/download-artifact@v7
        with:
          name: generated
          path: python
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          args: --release --manifest-path python/Cargo.toml --out wheels
          manylinux: auto
          rust-toolchain: stable
      - name: Check the wheel's seeded runs
        shell: bash
        run: |
          python -m pip install pytest wheels/*.whl
          python -m pytest --noconftest python/tests/test_snapshots.py
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.runner }}
          path: wheels

  release:
    if: github.ref_type == 'tag'
    needs: wheel
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: wheel-*
          merge-multiple: true
          path: wheels
      - run: gh release create "$GITHUB_REF_NAME" wheels/*.whl --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
