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
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements.txt
      # Each Python gets its own newest releases. Pins shared with 3.11 would hold back NumPy and SciPy.
      - name: Move the pins to the newest releases
        if: github.event_name == 'schedule' || inputs.newest
        env:
          VERSION: ${{ matrix.python }}
        run: |
          python -m pip install uv
          echo "-e .[dev]" | uv pip compile - --universal --python-version "$VERSION" --fork-strategy fewest \
            --no-annotate --no-header -U -q -o requirements.txt
          git diff --unified=0 requirements.txt
      # Ubuntu's AppArmor policy denies an unprofiled Chromium the user namespaces that its sandbox needs.
      - name: Let Chromium use its sandbox
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
        env:
          PYTHON: python
