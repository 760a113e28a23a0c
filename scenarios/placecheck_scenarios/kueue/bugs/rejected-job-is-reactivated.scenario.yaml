name: A job that a check has rejected is queued again once it is reactivated
system: kueue
covers: [deactivation, second-pass, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  checks: {budget: plain}
  queues: {main: {checks: budget}}
steps:
  - submit: {job: train}
  - answerCheck: {job: train, state: Rejected}
    expect: {train: {state: pending, conditions: {Evicted: DeactivatedDueToAdmissionCheck}}}
  - editWorkload: {job: train, active: true}
    expect: {train: reserved}
