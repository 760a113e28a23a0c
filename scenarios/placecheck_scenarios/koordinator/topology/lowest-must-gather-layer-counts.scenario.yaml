name: Of several MustGather layers the lowest is the limit, in whichever order they are listed
system: koordinator
covers: [must-gather]
cluster:
  levels: {block: 1, rack: 2, host: 1}
  node: {cpu: 1}
steps:
  - submit:
      job: a
      pods: 2
      required: block
      annotations:
        gang.scheduling.koordinator.sh/network-topology-spec: >
          {"gatherStrategy": [{"layer": "block", "strategy": "MustGather"}, {"layer": "rack", "strategy": "MustGather"}]}
    expect: {a: {state: pending, because: room}}
