# Runs the suite in shards and merges them into one report.
#
# A fork's pull request gets no variables and no secrets, so aite's git URL stands below, and the
# app's address belongs in aite.config.json. The repository's variables AITE_REPOSITORY and
# AITE_BASE_URL override them. With AITE_FILE_ISSUES set to true, failures on the default branch
# become issues. Add each secret that the scripts use to the env of "Run this shard". If the job
# must start the app, put that command in aite.config.json as "serve".
name: aite

on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  REPOSITORY_OF_AITE: ${{ vars.AITE_REPOSITORY || '@REPOSITORY@' }}

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # The only list to change.
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install aite
        run: |
          git clone --depth 1 "${REPOSITORY_OF_AITE:?give the git URL of aite at the top of this workflow}" "$RUNNER_TEMP/aite"
          make -C "$RUNNER_TEMP/aite" setup install PREFIX="$HOME/.local"
          echo "$HOME/.local/bin" >>"$GITHUB_PATH"
      # Each test's last green run, which verdicts are drawn from, and its pass rate.
      - uses: actions/cache/restore@v5
        with:
          path: |
            shards/.green
            shards/.history
          key: aite-history-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: aite-history-${{ matrix.shard }}-
      - name: Run this shard
        env:
          AITE_BASE_URL: ${{ vars.AITE_BASE_URL }}
          AITE_SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          # Ubuntu lets this one start its sandbox.
          AITE_CHROME: google-chrome
        # Annotations and the summary are left to the report job, so that each comes once.
        run: env -u GITHUB_ACTIONS aite run --freeze --results shards scripts
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with:
          path: |
            shards/.green
            shards/.history
          key: aite-history-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: aite-shard-${{ matrix.shard }}
          path: shards/
          overwrite: true
          retention-days: 1

  # It runs whatever became of the shards, and fails if a test failed or a shard is missing.
  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      issues: write
    steps:
      # For aite.config.json.
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install aite
        run: |
          git clone --depth 1 "${REPOSITORY_OF_AITE:?give the git URL of aite at the top of this workflow}" "$RUNNER_TEMP/aite"
          make -C "$RUNNER_TEMP/aite" setup install PREFIX="$HOME/.local"
          echo "$HOME/.local/bin" >>"$GITHUB_PATH"
      - uses: actions/download-artifact@v7
        with:
          pattern: aite-shard-*
          merge-multiple: true
          path: shards
      - name: Merge the shards
        run: aite report --results results shards
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: aite-report
          path: results/
          overwrite: true
      - name: File issues
        if: ${{ !cancelled() && vars.AITE_FILE_ISSUES == 'true' && github.ref_name == github.event.repository.default_branch }}
        env:
          AITE_GITHUB_URL: ${{ github.api_url }}
          AITE_GITHUB_PROJECT: ${{ github.repository }}
          AITE_GITHUB_TOKEN: ${{ github.token }}
        run: cat results/*/records.ndjson | aite github >/dev/null
