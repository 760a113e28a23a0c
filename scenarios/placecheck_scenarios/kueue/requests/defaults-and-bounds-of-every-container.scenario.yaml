name: Defaults, limits and bounds apply to init containers and whole pods too, over all LimitRanges
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload.md#resource-requests
system: kueue
covers: [pod-request, job]
pods: false
cluster: {levels: {host: 1}}
manifests:
  - {apiVersion: v1, kind: LimitRange, metadata: {name: loose}, spec: {limits: [{type: Pod, max: {cpu: 9}, min: {cpu: 1}}]}}
  - {apiVersion: v1, kind: LimitRange, metadata: {name: tight}, spec: {limits: [{type: Pod, max: {cpu: 6}, min: {cpu: 2}}]}}
  - apiVersion: v1
    kind: LimitRange
    metadata: {name: defaults}
    spec: {limits: [{type: Container, defaultRequest: {memory: 2Gi}, default: {memory: 4Gi}}]}
steps:
  - submit:
      job: init
      resources: {cpu: 2, memory: 1Gi}
      spec: {initContainers: [{name: setup, image: pause, resources: {limits: {cpu: 6}}}]}
    expect: {init: admitted, ClusterQueue/main: {usage: {cpu: 6, memory: 2Gi}}}
  - submit: {job: least, resources: {cpu: 2}}
    expect: {least: admitted, ClusterQueue/main: {usage: {cpu: 8, memory: 4Gi}}}
  - submit: {job: too-small, resources: {cpu: 1999m}}
    expect: {too-small: {state: pending, because: invalid}}
  - submit: {job: too-large, resources: {cpu: 6001m}}
    expect: {too-large: {state: pending, because: invalid}}
  - submit:
      job: over-its-limit
      resources: {cpu: 2}
      spec: {initContainers: [{name: setup, image: pause, resources: {requests: {memory: 5Gi}}}]}
    expect: {over-its-limit: {state: pending, because: invalid}}
  - submit:
      job: main-over-its-limit
      spec: {containers: [{name: main, image: pause, resources: {requests: {cpu: 2, memory: 5Gi}}}]}
    expect: {main-over-its-limit: {state: pending, because: invalid}}
