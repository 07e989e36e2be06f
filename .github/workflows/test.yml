name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      CHROMIUM: google-chrome
      FIREFOX: firefox
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      # .ci/run installs whatever is missing, but only root may.
      - run: sudo apt-get update && sudo apt-get install -y nginx-light tmux webkit2gtk-driver xvfb
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install "./crates/python[test]"
      - run: pytest crates/python
