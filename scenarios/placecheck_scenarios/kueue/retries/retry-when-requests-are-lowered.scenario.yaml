name: A job that waits is admitted when a default request or an overhead is lowered
system: kueue
covers: [retries, pod-request, job]
pods: false
cluster: {levels: {host: 1}, node: {cpu: 3}}
manifests:
  - {apiVersion: v1, kind: LimitRange, metadata: {name: sizes}, spec: {limits: [{type: Container, defaultRequest: {cpu: 4}}]}}
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata, overhead: {podFixed: {cpu: 4}}}
steps:
  - submit: {job: sandboxed, spec: {runtimeClassName: kata}}
    expect: {sandboxed: pending}
  - apply: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata, overhead: {podFixed: {cpu: 1}}}
    expect: {sandboxed: admitted}
  - submit: {job: bare, spec: {containers: [{name: main, image: pause}]}}
    expect: {bare: pending}
  - apply: {apiVersion: v1, kind: LimitRange, metadata: {name: sizes}, spec: {limits: [{type: Container, defaultRequest: {cpu: 1}}]}}
    expect: {bare: admitted}
