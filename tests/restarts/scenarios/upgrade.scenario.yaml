name: An upgrade keeps what runs, and the new release decides from then on
system: kueue
cluster:
  levels: {rack: 1, host: 4}
  node: {cpu: 1}
kueue: {gates: {TASReplaceNodeOnPodTermination: false}}
steps:
  - submit: {job: old, pods: 2, resources: {cpu: 1}, required: rack}
  - submit: {pod: lone, resources: {cpu: 1}, required: rack}
  - restart: {upgrade: true}
    expect: {old: {unchanged: true, bound: 2}}
  # Before v0.19 its assignment would move to r1-h4, although the pod cannot.
  - taint: {r1-h3: "broken:NoSchedule"}
    expect: {lone: {unchanged: true}}
