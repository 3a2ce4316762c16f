name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    # The formatter's and linter's verdicts depend on their version.
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y git make
      - uses: actions/checkout@v4
      - run: make ci
