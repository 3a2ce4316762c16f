name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - run: make grader
      - run: |
          status=0
          build/tttgrade --all --save github:build/annotations || status=$?
          cat build/annotations || true
          exit $status
