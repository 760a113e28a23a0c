name: A queue takes jobs from the namespaces that it selects now, and others do not hold up a strict one
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#namespace-selector
system: kueue
covers: [queue-order, retries, job]
pods: false
cluster: {levels: {host: 1}}
kueue: {queues: {main: {strict: true, spec: {namespaceSelector: {matchLabels: {team: red}}}}}}
manifests:
  - {apiVersion: v1, kind: Namespace, metadata: {name: red, labels: {team: red}}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: blue, labels: {team: blue}}}
steps:
  - submit: {job: outsider, namespace: blue, priority: 9}
    expect: {outsider: {state: pending, because: queue}}
  - submit: {job: insider, namespace: red}
    expect: {insider: admitted}
  - editQueue: {main: {spec: {namespaceSelector: {matchLabels: {team: blue}}}}}
    expect: {outsider: admitted, insider: {evicted: false}}
  - submit: {job: late, namespace: red}
    expect: {late: {state: pending, because: queue}}
