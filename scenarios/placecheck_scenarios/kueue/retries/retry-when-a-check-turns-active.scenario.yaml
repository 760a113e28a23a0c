name: Room that came while a queue's check was inactive is used once the check is active again
system: kueue
covers: [retries, job]
pods: false
cluster: {levels: [host], nodes: {a: {cpu: 1}}}
kueue: {checks: {budget: plain}, queues: {main: {checks: budget}}}
steps:
  - submit: {job: train, pods: 2}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: AdmissionCheck
      metadata: {name: budget}
      spec: {controllerName: placecheck.test/check}
      status: {conditions: [{type: Active, status: "False", reason: Down, message: "", lastTransitionTime: "2000-01-01T00:00:00Z"}]}
  - addNode: b
    expect: {train: pending}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: AdmissionCheck
      metadata: {name: budget}
      spec: {controllerName: placecheck.test/check}
      status: {conditions: [{type: Active, status: "True", reason: Up, message: "", lastTransitionTime: "2000-01-01T00:00:00Z"}]}
    expect: {train: reserved}
