name: Updates that every build refuses
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 4}}
kueue:
  queues: {main: {}, other: {cohort: lab, quota: {cpu: 1}}}
manifests:
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 5}
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: safe}, handler: one}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: check}, spec: {controllerName: a.test/one}}
steps:
  - apply: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 6}
    refused: value
  - apply: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: safe}, handler: two}
    refused: handler
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: check}, spec: {controllerName: a.test/two}}
    refused: controllerName
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: main}, spec: {clusterQueue: other}}
    refused: clusterQueue
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: tas}, spec: {nodeLabels: {placecheck.test/node: "true"}}}
    refused: topologyName
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: cluster}, spec: {levels: [{nodeLabel: placecheck.test/rack}]}}
    refused: levels
  - editQueue: {main: {borrow: {cpu: 1}}}
    refused: borrowingLimit
  - editQueue: {main: {quota: {cpu: 7}}}
  - editQueue: {main: {spec: {flavorFungibility: {preference: BorrowingOverPreemption}}}}
    refused: preference
  - editQueue: {other: {lend: {cpu: 2}}}
    refused: lendingLimit
  - editQueue: {other: {spec: {preemption: {borrowWithinCohort: {policy: LowerPriority}}}}}
    refused: borrowWithinCohort
  - startPod: {pod: p, node: r1-h1, resources: {cpu: 1}}
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: r1-h1, containers: [{name: main, image: pause, resources: {requests: {cpu: 4}}}]}}
    refused: pod updates may not change
  - resizePod: {pod: p, resources: {memory: 1Gi, nvidia.com/gpu: 1}}
    refused: only cpu and memory
  - resizePod: {pod: p, resources: {cpu: 0}}
    refused: QOS
  - resizePod: {pod: p, resources: {cpu: 2}}
  - submit: {job: partial, pods: 2, minPods: 1}
  - resize: {job: partial, to: 3}
    refused: parallelism
  - submit: {job: sliced, pods: 2, slices: {host: 2}, preferred: rack}
  - resize: {job: sliced, to: 1}
    refused: slice
    expect: {partial: {count: 2}, sliced: {count: 2}}
