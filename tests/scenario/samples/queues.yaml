name: Every field of Kueue's section
pods: false
cluster:
  levels: {rack: 2, host: 1}
  nodes: {r1-*: {labels: {pool: owned}}, r2-*: {labels: {pool: spot}}}
manifests:
  - {apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, default: {cpu: 1}}]}}
kueue:
  gates: {TASProfileMixed: true}
  config:
    resources:
      excludeResourcePrefixes: [example.com]
      transformations: [{input: nvidia.com/gpu, strategy: Retain, outputs: {example.org/credit: 1}}]
    waitForPodsReady: {timeout: 5m, blockAdmission: false}
  topology: [rack, host]
  flavors:
    owned: {nodes: {pool: owned}, taints: t, tolerations: t}
    spot: {nodes: {pool: spot}, topology: [host]}
  cohorts: {lab: {parent: all, quota: {cpu: 0}}}
  checks: {approve: plain}
  queues:
    research: {cohort: lab, quota: {owned: {cpu: 1}, spot: {cpu: 1}}, borrow: {cpu: 8}, preempt: LowerPriority}
    serving: {cohort: lab, groups: [{flavors: spot, resources: [cpu]}], quota: {cpu: 4}, checks: approve, strict: true}
steps:
  - submit: {job: train, pods: 4, minPods: 2, required: host, queue: research}
    expect: {train: {flavor: spot, count: 4}}
  - editQueue: {serving: {quota: {cpu: 8}, spec: {stopPolicy: None}}}
  - submit:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: raw, labels: {kueue.x-k8s.io/queue-name: serving}}
      spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: pause}]}}}
    expect: {raw: reserved}
  - answerCheck: {job: raw, state: Ready, check: approve, nodeSelector: {pool: spot}}
    expect: {raw: admitted}
  - apply: {apiVersion: v1, kind: Namespace, metadata: {name: team}}
  - remove: Namespace/team
