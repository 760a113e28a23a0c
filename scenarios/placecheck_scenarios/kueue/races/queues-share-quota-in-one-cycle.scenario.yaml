name: Gangs of two queues that meet in one cycle do not borrow the same quota
system: kueue
covers: [one-cycle, quota]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 4}
kueue:
  queues:
    red: {cohort: lab, quota: {cpu: 2}}
    blue: {cohort: lab, quota: {cpu: 2}}
steps:
  - together:
      - submit: {job: a, pods: 3, required: rack, queue: red}
      - submit: {job: b, pods: 3, required: rack, queue: blue}
    expect:
      a, b: {exactly: {admitted: 1, pending: 1}}
