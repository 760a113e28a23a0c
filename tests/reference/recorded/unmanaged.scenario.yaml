name: An unmanaged pod on a failed node counts as the job's own, and its end goes unnoticed
cluster: {levels: [rack, host], nodes: {r1/a: {cpu: 2}}}
steps:
  - submit: {job: train, required: rack}
  - startPod: {pod: p, node: a}
  - addNode: {r1/b: {cpu: 2}}
  - failNode: a
  - kill: train/main/0
  - stopPod: p
