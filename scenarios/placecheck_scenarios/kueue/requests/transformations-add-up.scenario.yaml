name: Quota is charged for what the transformations make of a request, and not for what is excluded or undeclared
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/manage/administer_cluster_quotas.md
description: Older releases have no `multiplyBy` (https://github.com/kubernetes-sigs/kueue/pull/7599).
system: kueue
needs: [{since: v0.16.0}]
covers: [excluded-resources, quota, job]
cluster:
  levels: {host: 1}
  node: {example.com/small: 8, example.com/large: 8, example.com/slots: 8, example.com/share: 8, other.io/nic: 8, third.io/fan: 8}
kueue:
  config:
    resources:
      excludeResourcePrefixes: [unused.io, other.io]
      transformations:
        - {input: example.com/small, strategy: Replace, outputs: {example.com/credit: 2}}
        - {input: example.com/large, strategy: Retain, outputs: {example.com/credit: 5}}
        - {input: example.com/share, strategy: Replace, multiplyBy: example.com/slots, outputs: {example.com/credit: 1}}
  queues:
    main:
      resources: [cpu, example.com/credit, example.com/large, example.com/slots]
      quota: {example.com/credit: 24}
steps:
  - submit: {job: mixed, pods: 2, resources: {cpu: 1, example.com/small: 2, example.com/large: 1, other.io/nic: 1}}
    expect: {mixed: admitted, ClusterQueue/main: {usage: {cpu: 2, example.com/credit: 18, example.com/large: 2}}}
  - submit: {job: shared, resources: {example.com/share: 3, example.com/slots: 2}}
    expect: {shared: admitted, ClusterQueue/main: {usage: {example.com/credit: 24, example.com/slots: 2}}}
  - submit: {job: late, resources: {example.com/small: 1, other.io/nic: 1}}
    expect: {late: {state: pending, because: quota}}
  - finish: mixed/main/0
    expect: {late: admitted, ClusterQueue/main: {usage: {cpu: 1, example.com/credit: 17, example.com/large: 1}}}
  - submit: {job: uncovered, resources: {cpu: 1, third.io/fan: 1}}
    expect: {uncovered: {state: pending, because: quota}}
