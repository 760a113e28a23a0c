name: A job gets freed room, although a job of another queue that cannot use it is tried in the same cycle
system: kueue
covers: [placed-usage, order-across-queues, job]
pods: false
cluster: {levels: {host: 1}, node: {cpu: 4}}
kueue: {queues: {main: {cohort: lab}, other: {cohort: lab}}}
steps:
  - submit: {job: stays, pods: 2, queue: main}
  - submit: {job: ends, pods: 2, queue: main}
  - submit: {job: big, pods: 3, queue: main}
  - submit: {job: small, pods: 2, queue: other}
  - finish: ends
    expect: {small: admitted, big: pending}
