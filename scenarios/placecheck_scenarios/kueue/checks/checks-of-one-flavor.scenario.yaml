name: A job waits for all checks of its own flavor and for no others, and is placed late only behind provisioning
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/admission_check/_index.md
system: kueue
covers: [second-pass, flavor-choice, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {labels: {pool: owned}}, r2/b: {labels: {pool: spot}}}
kueue:
  flavors: {owned: {nodes: {pool: owned}}, spot: {nodes: {pool: spot}}}
  checks: {budget: plain, capacity: provisioning}
  queues:
    main:
      quota: {cpu: 2}
      spec: {admissionChecksStrategy: {admissionChecks: [{name: budget}, {name: capacity, onFlavors: [spot]}]}}
steps:
  - submit: {job: first, pods: 2, required: rack}
    expect: {first: {state: reserved, nodes: {a: 2}}}
  - submit: {job: second, pods: 2, required: rack}
    expect: {second: {state: reserved, placed: false}}
  - submit: {job: third, pods: 2, required: rack}
    expect: {third: {state: pending, because: quota}}
  - answerCheck: first
    expect: {first: admitted}
  - answerCheck: {job: second, check: budget}
    expect: {second: {state: reserved, placed: false}}
  - answerCheck: {job: second, check: capacity}
    expect: {second: {nodes: {b: 2}}, third: pending}
  - editQueue: {main: {spec: {admissionChecksStrategy: null}}}
  - finish: second
    expect: {third: {nodes: {b: 2}}}
