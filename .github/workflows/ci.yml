name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The API is compared with that of the last release.
      - run: rustup toolchain install stable --profile minimal --component clippy,rustfmt
      - run: .ci/run
