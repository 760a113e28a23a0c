name: Gangs of three queues that meet in one cycle do not get the same nodes
system: kueue
covers: [one-cycle, placed-usage]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
kueue:
  queues: {red: {}, green: {}, blue: {}}
steps:
  - together:
      - submit: {job: a, pods: 2, required: rack, queue: red}
      - submit: {job: b, pods: 2, required: rack, queue: green}
      - submit: {job: c, pods: 2, required: rack, queue: blue}
    expect:
      a, b, c: {exactly: {admitted: 2, pending: 1}}
