name: A spec that is no JSON leaves a gang without a topology
system: koordinator
covers: [prefer-gather]
cluster:
  levels: {rack: 2, host: 1}
  node: {cpu: 1}
steps:
  - submit:
      job: a
      pods: 2
      annotations: {gang.scheduling.koordinator.sh/network-topology-spec: '{"gatherStrategy": [{"layer": "rack", '}
    heuristic: {a: {spans: {rack: 2}}}
