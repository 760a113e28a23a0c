name: Each of several unmanaged pods on a node takes its own room, and gives back just that
description: Each job may run with fewer pods, so its count shows how much room Kueue sees.
system: kueue
covers: [unmanaged-usage, leaf-room, partial-admission, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 10, pods: 12}}
steps:
  - startPod: {pod: one, node: a, resources: {cpu: 1}}
  - startPod: {pod: two, node: a, resources: {cpu: 2}}
  # This one is bound only after it has been created.
  - startPod: {pod: four, resources: {cpu: 4}}
  - submit: &gauge {job: gauge, pods: 20, minPods: 1, required: host}
    expect: {gauge: {count: 3}}
  - delete: gauge
  - stopPod: two
  - submit: *gauge
    expect: {gauge: {count: 5}}
  - delete: gauge
  # It has given its room back already.
  - remove: Pod/two
  - resizePod: {pod: four, resources: {cpu: 6}}
  - submit: *gauge
    expect: {gauge: {count: 3}}
  - delete: gauge
  - resizePod: {pod: four, resources: {cpu: 3}}
  - startPod: {pod: two, node: a, resources: {cpu: 2}}
  - submit: *gauge
    expect: {gauge: {count: 4}}
  - delete: gauge
  - remove: Pod/four
  - cordon: a
  - uncordon: a
  - submit: *gauge
    expect: {gauge: {count: 7}}
  - delete: gauge
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: crashing}
      spec: &crashing
        nodeName: a
        initContainers: [{name: sidecar, image: pause, restartPolicy: Always, resources: {requests: {cpu: 2}}}]
        containers: [{name: main, image: pause, resources: {requests: {cpu: 1}}}]
  - submit: *gauge
    expect: {gauge: {count: 4}}
  - delete: gauge
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: crashing}, spec: *crashing, status: {phase: Failed}}
  - submit: *gauge
    expect: {gauge: {count: 7}}
  - delete: gauge
  - submit: {job: slots, pods: 20, minPods: 1, required: host, resources: {cpu: 1m}}
    expect: {slots: {count: 10}}
