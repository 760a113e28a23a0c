name: A job that a check turns back queues behind those that came meanwhile, and one that is preempted keeps its place
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/admission_check/_index.md
system: kueue
covers: [second-pass, queue-order, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  checks: {budget: plain}
  queues: {main: {quota: {cpu: 1}, checks: budget, preempt: LowerPriority, strict: true}}
steps:
  - submit: {job: first}
  - submit: {job: second}
  - submit: {job: urgent, priority: 1}
    expect: {urgent: reserved, first: {state: pending, evicted: Preempted}}
  - delete: urgent
    expect: {first: reserved, second: pending}
  - answerCheck: {job: first, state: Retry}
    expect: {second: reserved, first: {state: pending, evicted: AdmissionCheck}}
  - answerCheck: {job: second, state: Rejected}
    expect: {first: reserved}
