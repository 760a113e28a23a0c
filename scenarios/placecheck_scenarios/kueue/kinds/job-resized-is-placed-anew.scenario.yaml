name: A Job that is resized while it runs is stopped and placed anew
system: kueue
covers: [job, required]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r2/b: {cpu: 4}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - resize: {job: train, to: 4}
    expect: {train: {nodes: {b: 4}, bound: 4}}
