name: A job whose request does not fit holds its quota, and is placed after a retry finds room
system: kueue+autoscaler
covers: [chain-verdict, job]
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
steps:
  - submit: {job: a, pods: 5, preferred: rack}
    expect: {a: {state: reserved, placed: false}}
  - addNode: r1/extra
  - advance: 300
    expect: {a: {bound: 5}}
