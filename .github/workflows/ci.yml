name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Debian 12 has the clang-format that the sources are formatted with.
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
