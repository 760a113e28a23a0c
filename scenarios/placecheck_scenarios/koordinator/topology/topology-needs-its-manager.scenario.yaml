name: Without --enable-network-topology-manager a gang with a spec is refused, and one without is not
system: koordinator
covers: [switches]
koordinator: {topologyManager: false}
cluster:
  levels: {rack: 1, host: 2}
steps:
  - submit: {job: a, pods: 2, required: rack}
    expect: {a: {state: pending, because: invalid}}
  - submit: {job: b, pods: 2}
    expect: {b: admitted}
