name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      # One test runs the server as PID 1, in a namespace that Ubuntu forbids by default.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: tests/run
