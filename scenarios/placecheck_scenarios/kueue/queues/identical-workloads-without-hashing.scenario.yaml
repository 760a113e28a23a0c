name: Without equivalence hashing, each of two identical jobs is refused in its turn, and the first gets the room
system: kueue
covers: [identical-workloads, queue-order, job]
pods: false
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
kueue: {gates: {SchedulingEquivalenceHashing: false, TASRecomputeAssignmentWithinSchedulingCycle: false}}
steps:
  - submit: {job: running, required: rack}
  - submit: {job: first, required: rack}
  - submit: {job: second, required: rack}
    expect: {first: {state: pending, because: room}, second: {state: pending, because: room}}
  - finish: running
    expect: {first: admitted, second: pending}
