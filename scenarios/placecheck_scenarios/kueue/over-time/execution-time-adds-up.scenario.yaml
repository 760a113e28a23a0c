name: A job is deactivated once all its admissions together have lasted for its maximum execution time
system: kueue
covers: [deactivation, validation, job]
pods: false
cluster: {levels: {host: 1}}
steps:
  - submit: {job: no-time, manifest: {metadata: {labels: {kueue.x-k8s.io/max-exec-time-seconds: "0"}}}}
    expect: {no-time: rejected}
  - submit: {job: long, manifest: {metadata: {labels: {kueue.x-k8s.io/max-exec-time-seconds: "600"}}}}
  - submit: {job: short, manifest: {metadata: {labels: {kueue.x-k8s.io/max-exec-time-seconds: "16"}}}}
  - wait: 6
  - editWorkload: {job: short, active: false}
  - editWorkload: {job: short, active: true}
    expect: {short: admitted}
  - wait: 11
    expect: {short: {state: pending, evicted: Deactivated}, long: {state: admitted, evicted: false}}
