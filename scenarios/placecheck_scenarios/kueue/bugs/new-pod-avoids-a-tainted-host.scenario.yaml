name: A pod that is made again is not sent back to a tainted host on which its sibling still runs
source: https://github.com/kubernetes-sigs/kueue/issues/14917
system: kueue
covers: [taint-failure, replacement]
needs: [taint-replacement]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}}
steps:
  # The real controller of a Job would wait for minutes between its pods.
  - submit: {workload: train, podSets: {main: {pods: 2}}, required: rack}
  - addNode: {r1/b: {cpu: 2}}
  - taint: {a: "repair:NoSchedule"}
  # Whether the job is then mended, evicted or made to wait is Kueue's choice. The rule `can-run` forbids only the loop.
  - kill: train/main/1
