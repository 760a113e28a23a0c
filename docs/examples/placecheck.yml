name: placecheck

on:
  workflow_call:
    inputs:
      placecheck:
        description: The repository that holds placecheck, as OWNER/NAME.
        type: string
        required: true
      placecheck-ref:
        description: Its commit. Pin one, so that a new scenario does not fail an unrelated change.
        type: string
        default: main
      artifact:
        description: Holds manifests.yaml, and either image.tar or the binary named manager.
        type: string
        required: true
      image:
        description: The name of the image in image.tar. Leave it out to test the binary.
        type: string
        default: ""
      baseline:
        description: The baseline's path in your repository. Without one, only what is broken or worse fails.
        type: string
        default: ""
      quick:
        description: Run only the part of the suite that suits every push, in one job.
        type: boolean
        default: false

jobs:
  suite:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      checks: write
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(inputs.quick && '[1]' || '[1, 2, 3, 4]') }}
    defaults:
      run:
        # A login shell activates the environment.
        shell: bash -el {0}
    env:
      IMAGE: ${{ inputs.image }}
      BASELINE: ${{ inputs.baseline }}
      QUICK: ${{ inputs.quick && 'yes' || '' }}
    steps:
      - uses: actions/checkout@v4
        if: ${{ inputs.baseline }}
      - uses: actions/checkout@v4
        with:
          repository: ${{ inputs.placecheck }}
          ref: ${{ inputs.placecheck-ref }}
          path: .placecheck/source
      - uses: actions/download-artifact@v4
        with:
          name: ${{ inputs.artifact }}
          path: .placecheck/build
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: placecheck
          create-args: python=3.11 pip etcd kubernetes-server=1.34 kubernetes-client=1.34 kubernetes-kind
      - run: python -m pip install './.placecheck/source[kind]'

      - name: Run the suite
        run: |
          if [ -n "$IMAGE" ]; then
            docker load --input .placecheck/build/image.tar
            target=(--target kind --kueue-image "$IMAGE")
          else
            chmod +x .placecheck/build/manager
            target=(--target local --kueue-bin .placecheck/build/manager)
          fi
          placecheck run "${target[@]}" --kueue-manifests .placecheck/build/manifests.yaml \
            ${BASELINE:+--baseline "$BASELINE"} ${QUICK:+--quick} \
            --shard ${{ matrix.shard }}/${{ strategy.job-total }} -n 2 \
            --junitxml results/junit.xml --report results/report.json --artifacts results/failed

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: placecheck-shard-${{ matrix.shard }}
          path: results
      - uses: mikepenz/action-junit-report@v5
        if: ${{ !cancelled() }}
        with:
          report_paths: results/junit.xml
          check_name: placecheck ${{ matrix.shard }}

  report:
    needs: suite
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v4
        with:
          repository: ${{ inputs.placecheck }}
          ref: ${{ inputs.placecheck-ref }}
          path: placecheck
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install ./placecheck
      - uses: actions/download-artifact@v4
        with:
          pattern: placecheck-shard-*
          path: shards

      - name: Merge the shards
        run: |
          find shards -name report.json -exec placecheck report \
            --json merged/report.json --html merged/report.html --markdown merged/report.md {} +
          cat merged/report.md >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        with:
          name: placecheck-report
          path: merged
