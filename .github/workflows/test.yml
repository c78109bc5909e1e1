name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: ubuntu:22.04 # As the release is built.
    timeout-minutes: 40
    steps:
      - name: Git, without which the checkout is no repository
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      # This Ubuntu has Chromium only as a snap, and a Node.js that is too old.
      - uses: browser-actions/setup-chrome@v2
        with:
          install-dependencies: true
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: bash .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: uv run --locked pytest
