name: CI
on: [push, pull_request]
permissions:
  contents: read
env:
  DEBIAN_FRONTEND: noninteractive
jobs:
  # Each system has its own gcc, clang, glibc and Valgrind, and the verdicts must be the same.
  test:
    strategy:
      fail-fast: false
      matrix:
        system: ["debian:12", "debian:13", "ubuntu:22.04", "ubuntu:24.04"]
    runs-on: ubuntu-latest
    container: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - run: apt-get update && apt-get install -y git make
      - uses: actions/checkout@v6
      - run: make test

  # The rest of `make ci` and the analyzer run on one system, since the formatter's and the linter's
  # verdicts depend on their versions.
  lint-and-slow-tests:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y git make
      - uses: actions/checkout@v6
      - run: sh ci/packages.sh ci
      - run: make drift lint acceptance analyse
