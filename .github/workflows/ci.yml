name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "23 5 3 * *" # monthly, on the newest releases
  workflow_dispatch:
    inputs:
      newest:
        description: Use the newest releases instead of the pins
        type: boolean
        default: true

permissions:
  contents: read

jobs:
  check:
    name: Python ${{ matrix.python }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0 # the tests run the notebooks of earlier releases
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # Each Python gets its own newest releases. Pins shared with 3.11 would hold back NumPy and SciPy.
      - name: Move the pins to the newest releases
        if: github.event_name == 'schedule' || inputs.newest
        env:
          VERSION: ${{ matrix.python }}
        run: |
          python -m pip install uv
          echo pip | uv pip compile pyproject.toml - --all-extras --python-version "$VERSION" \
            --no-annotate --no-header -U -q -o constraints.txt
          git diff --unified=0 constraints.txt
      # Ubuntu's AppArmor policy denies an unprofiled Chromium the user namespaces that its sandbox needs.
      - name: Let Chromium use its sandbox
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
        env:
          PYTHON: python
          NEWEST: ${{ (github.event_name == 'schedule' || inputs.newest) && 'yes' || '' }}

  # A student's start, and the tests that need no browser.
  start:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-15-intel]
        python: ["3.11", "3.14"]
        include:
          - { os: ubuntu-latest, python: "3.15" } # run.py hands over to a supported Python
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0
          path: José
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py check
        working-directory: José
      - run: python run.py test --all --ignore=tests/browser
        working-directory: José
        env:
          PYTHONUTF8: "1" # the tests read and write their own files as UTF-8
