# Tries the packed file on the systems that users have. Each job's summary has the self-test's report.
name: Systems

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  self-test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, sandbox: none }
          - { os: macos-latest, sandbox: sandbox-exec }
          # As installed, these have no bubblewrap, and 24.04 would refuse it.
          - { os: ubuntu-24.04, sandbox: landlock }
          - { os: ubuntu-24.04-arm, sandbox: landlock }
          - { os: ubuntu-22.04, sandbox: bubblewrap }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - if: matrix.sandbox == 'bubblewrap'
        run: sudo apt-get update && sudo apt-get install -y bubblewrap

      - name: Pack and install
        run: |
          npm ci
          npm pack
          npm install --global ./katabook-*.tgz
      - name: Self-test
        run: |
          echo '```' >>"$GITHUB_STEP_SUMMARY"
          katabook doctor --self-test | tee -a "$GITHUB_STEP_SUMMARY"
      - name: The sandbox is the expected one
        if: ${{ !cancelled() }}
        env:
          EXPECTED: ${{ matrix.sandbox }}
        run: test "$(katabook doctor --json | jq -j .sandbox.name)" = "$EXPECTED"
      - name: The five assignments
        if: ${{ !cancelled() }}
        run: katabook verify
      - name: The conformance suite
        if: ${{ !cancelled() }}
        run: npx mocha test/conformance/conformance.test.ts
      - name: Isolation
        if: ${{ !cancelled() && runner.os == 'Linux' }}
        run: npx mocha test/sandbox/isolation.test.ts test/sandbox/landlock.test.ts
      - name: What differs on Windows
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        run: npx mocha "test/windows/*.windows.ts"
