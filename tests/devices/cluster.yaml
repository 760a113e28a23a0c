# Two nodes of 4 CPUs. One publishes two devices, the other none. The queue has quota for 6.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Node
    metadata: {name: a, labels: {kubernetes.io/hostname: a, pool: gpus}}
    status: &status {allocatable: {cpu: 4, pods: 9}, conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Node
    metadata: {name: b, labels: {kubernetes.io/hostname: b, pool: gpus}}
    status: *status
  - apiVersion: resource.k8s.io/v1
    kind: DeviceClass
    metadata: {name: gpu.example.com}
    spec: {selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: a}
    spec:
      driver: gpu.example.com
      nodeName: a
      pool: {name: a, generation: 1, resourceSliceCount: 1}
      devices:
        - {name: old, attributes: {model: {string: A1}, api: {version: 1.9.0}}, capacity: {memory: {value: 40Gi}}}
        - {name: new, attributes: {model: {string: H1}, api: {version: 1.10.0}}, capacity: {memory: {value: 80Gi}}}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Topology
    metadata: {name: hosts}
    spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    metadata: {name: tas}
    spec: {nodeLabels: {pool: gpus}, topologyName: hosts}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: main}
    spec:
      namespaceSelector: {}
      resourceGroups:
        - coveredResources: [cpu, gpus]
          flavors: [{name: tas, resources: [{name: cpu, nominalQuota: 8}, {name: gpus, nominalQuota: 6}]}]
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata: {name: main, namespace: default}
    spec: {clusterQueue: main}
