name: A running pod with a pod-level limit takes only the room that its containers request
system: kueue
covers: [pod-request, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 4}
manifests:
  - apiVersion: v1
    kind: Pod
    metadata: {name: resident}
    spec:
      nodeName: r1-h1
      resources: {limits: {cpu: 4}}
      containers: [{name: main, image: pause, resources: {requests: {cpu: 1}}}]
steps:
  - submit: {job: train, pods: 3, required: host, resources: {cpu: 1}}
    expect: {train: {bound: 3}}
  - submit: {job: more, required: host, resources: {cpu: 1}}
    expect: {more: pending}
