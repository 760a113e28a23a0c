name: With any other check, a job is placed at once and holds its room until it is rejected
system: kueue
covers: [second-pass, placed-usage, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
kueue:
  checks: {budget: plain}
  queues: {main: {checks: budget}}
steps:
  - submit: {job: first, required: rack}
    expect: {first: {state: reserved, placed: true}}
  - submit: {job: second, required: rack}
    expect: {second: {state: pending, because: room}}
  - answerCheck: {job: first, state: Rejected}
    expect: {first: pending, second: reserved}
