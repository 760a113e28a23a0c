name: Pods whose ungating fails or conflicts still get the slots of their ranks
system: kueue
covers: [failed-write, gating, rank-order, job]
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
steps:
  - failWrites: {kind: Pod, makes: {spec: {schedulingGates: null}}, times: 1}
  - conflictWrites: {kind: Pod, makes: {spec: {schedulingGates: null}}, times: 2}
  - submit: {job: train, pods: 4, preferred: rack}
    expect: {train: {gated: 0, bound: 4, ranks: ordered}}
