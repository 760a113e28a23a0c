name: Edits of every kind that the shipped scenarios leave out
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 2}}
kueue:
  queues: {main: {}, empty: {quota: {cpu: 0}}}
steps:
  - submit: {job: train, pods: 2, required: host}
  - editJob: {job: train, suspend: true, labels: {team: a}}
    expect: {train: {unchanged: true, bound: 2, evicted: false}}
  - editJob: {job: train, priority: 3}
    refused: priority-class
  - editJob: {job: train, manifest: {spec: {template: {spec: {nodeSelector: {a: b}}}}}}
    refused: template
  - editJob: {job: train, manifest: {spec: {completions: 5}}}
    refused: completions
  - editWorkload: {job: train, queue: empty}
    refused: queueName
  - submit: {jobset: set, jobs: {one: {}}, required: host, queue: empty}
  - editJob: {job: set, priority: 2}
  - editJob: {job: set, labels: {kueue.x-k8s.io/priority-class: null}}
    refused: priority-class
  - editWorkload: {job: set, active: false}
    expect: {set: {state: pending, evicted: Deactivated}}
  - editWorkload: {job: set, active: true, priority: 4}
    expect: {set: {state: pending, because: quota}}
  - deleteWorkload: set
  - editJob: {job: set, queue: main}
    expect: {set: {bound: 1}}
  - submit: {workload: bare, podSets: {main: {pods: 1}}, required: host, queue: empty}
  - editWorkload: {job: bare, queue: main}
    expect: {bare: admitted}
  - editWorkload: {job: bare, active: false}
    expect: {bare: {state: pending, evicted: Deactivated}}
  - delete: {job: train, force: true}
  - submit: {podgroup: group, pods: 2, required: host}
  - kill: {pods: group/main/0, force: true}
    expect: {group: {unchanged: true, bound: 2}}
  - delete: {job: group, force: true}
  - submit: {job: last, pods: 3, required: rack}
    expect: {last: {bound: 3}}
