name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's browsers, which Ubuntu has only as snaps.
    container:
      image: rust:1.95-bookworm
      options: --shm-size 1g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: git config --global --add safe.directory "$PWD"
      - run: rustup component add clippy rustfmt
      - run: bash .ci/run
