name: Under once-satisfied, one pod that was created on its node lifts the gang's minimum
system: koordinator
covers: [match-policies]
cluster:
  levels: {host: 2}
  node: {cpu: 1}
manifests:
  apiVersion: v1
  kind: Pod
  metadata:
    name: early
    annotations: {gang.scheduling.koordinator.sh/name: a, gang.scheduling.koordinator.sh/min-available: "4"}
  spec: {nodeName: h1, schedulerName: koord-scheduler, containers: [{name: main, image: pause}]}
steps:
  - submit: {job: a, pods: 3, gang: {minAvailable: 4}}
    heuristic: {a: {bound: 2}}
