name: A check that asks for a retry sends the job back to its queue
system: kueue
covers: [second-pass, job]
cluster: {levels: {rack: 1, host: 1}}
kueue:
  checks: {autoscaler: provisioning}
  queues: {main: {checks: autoscaler}}
steps:
  - submit: {job: train, required: rack}
  - answerCheck: {job: train, state: Retry}
    expect: {train: {state: reserved, evicted: AdmissionCheck}}
  - answerCheck: train
    expect: {train: {bound: 1}}
