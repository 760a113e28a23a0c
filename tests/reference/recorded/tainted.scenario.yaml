name: Another job's pod on a tainted node counts until that job ends
cluster: {levels: [rack, host], nodes: {r1/a: {cpu: 2}}}
steps:
  - submit: {job: train, required: rack}
  - submit: {job: n, required: rack}
  - addNode: {r1/b: {cpu: 2}}
  - taint: {a: "x:NoSchedule"}
  - kill: train/main/0
  - finish: n
