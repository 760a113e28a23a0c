apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {example.com/rack: r1}}, status: &room {allocatable: {cpu: 2, pods: 110}}}
  - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {example.com/rack: r1}}, status: *room}
  - {apiVersion: v1, kind: Node, metadata: {name: c, labels: {example.com/rack: r2}}, status: *room}
---
apiVersion: scheduling.koordinator.sh/v1alpha1
kind: ClusterNetworkTopology
metadata: {name: default}
spec:
  networkTopologySpec:
    - {topologyLayer: RackLayer, labelKey: [example.com/rack]}
    - {topologyLayer: NodeTopologyLayer, parentTopologyLayer: RackLayer}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  parallelism: 3
  completions: 3
  completionMode: Indexed
  template:
    metadata:
      annotations:
        gang.scheduling.koordinator.sh/name: train
        gang.scheduling.koordinator.sh/min-available: "3"
        gang.scheduling.koordinator.sh/network-topology-spec: '{"gatherStrategy": [{"layer": "RackLayer", "strategy": "MustGather"}]}'
    spec:
      schedulerName: koord-scheduler
      restartPolicy: Never
      containers: [{name: main, image: pause, resources: {requests: {cpu: 1}}}]
