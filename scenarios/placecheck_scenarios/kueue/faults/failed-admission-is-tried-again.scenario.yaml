name: An admission that cannot be written takes no quota and no room, and is made again
system: kueue
covers: [failed-write, quota, job]
pods: false
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
kueue: {queues: {main: {quota: {cpu: 2}}}}
steps:
  - failWrites: {kind: Workload, job: first, makes: {status: {admission: {}}}, times: 2}
  - conflictWrites: {kind: Workload, job: first, makes: {status: {admission: {}}}, times: 2}
  - submit: {job: first, pods: 2, required: rack}
    expect: {first: {nodes: {r1-h1: 1, r1-h2: 1}}}
  # A job that never gets its admission leaves nothing behind either.
  - finish: first
  - failWrites: {kind: Workload, job: second, makes: {status: {admission: {}}}}
  - submit: {job: second, pods: 2, required: rack}
  - delete: second
  - allowWrites: Workload
  - submit: {job: third, pods: 2, required: rack}
    expect: {third: {nodes: {r1-h1: 1, r1-h2: 1}}}
