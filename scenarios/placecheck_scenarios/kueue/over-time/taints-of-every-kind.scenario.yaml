name: A host fails only for the jobs whose pods on it do not tolerate its taints for good
system: kueue
covers: [taint-failure, replacement, job, mpijob]
needs: [taint-replacement]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 5}, r1/head: {cpu: 1, labels: {role: head}}}
kueue: {flavors: {tas: {tolerations: flavor}}}
steps:
  - submit:
      mpijob: split
      required: rack
      workers: 1
      nodeSelector: {pool: work}
      tolerations: [repair, broken]
      launcher: {resources: {cpu: 1}, nodeSelector: {role: head}, tolerations: other}
    expect: {split: pending}
  - editNode: {a: {labels: {pool: work}}}
    expect: {split: {nodes: {a: 1, head: 1}}}
  - submit: {job: plain, required: rack}
  - submit: {job: partly, required: rack, tolerations: repair}
  - submit:
      job: for-a-while
      required: rack
      tolerations: [repair, {key: broken, operator: Exists, effect: NoExecute, tolerationSeconds: 600}]
  - addNode: {r1/b: {cpu: 9, labels: {pool: work}}}
  # Or else a job that tolerates the taints could be sent there again.
  - editNode: {a: {cpu: 500m}}
  - taint: {a: ["slow:PreferNoSchedule", "flavor:NoExecute"]}
    expect: {plain: &stays {in: {host: a}}, partly: *stays, for-a-while: *stays, split/worker: *stays}
  - taint: {a: "repair:NoSchedule"}
    expect: {plain: &moves {nodes: {b: 1}, evicted: false}, partly: *stays, for-a-while: *stays, split/worker: *stays}
  - taint: {a: "broken:NoExecute"}
    expect: {partly: *moves, for-a-while: *moves, split: {unchanged: true}}
