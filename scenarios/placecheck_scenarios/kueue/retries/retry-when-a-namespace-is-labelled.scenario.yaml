name: A job is admitted when its namespace gets the label that its queue selects
system: kueue
covers: [retries, job]
pods: false
cluster: {levels: {host: 1}}
kueue: {queues: {main: {spec: {namespaceSelector: {matchLabels: {team: ml}}}}}}
steps:
  - submit: {job: train, namespace: research}
    expect: {train: pending}
  - apply: {apiVersion: v1, kind: Namespace, metadata: {name: research, labels: {team: ml}}}
    expect: {train: admitted}
