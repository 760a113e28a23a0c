name: A job that fits is admitted, although one of another queue of its cohort waits for room
system: kueue
pods: false
cluster: {levels: {host: 1}, node: {cpu: 4}}
kueue: {queues: {main: {cohort: lab}, other: {cohort: lab}}}
steps:
  - submit: {job: stays, pods: 2, queue: main}
  - submit: {job: big, pods: 3, queue: main}
  - submit: {job: small, pods: 2, queue: other}
    expect: {small: admitted}
