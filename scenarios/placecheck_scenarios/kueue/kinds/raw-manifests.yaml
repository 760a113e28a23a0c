apiVersion: v1
kind: Node
metadata:
  name: east-1
  labels: {kubernetes.io/hostname: east-1, kubernetes.io/os: linux, topology.kubernetes.io/zone: east}
status:
  allocatable: {cpu: "1", pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: west-1
  labels: {kubernetes.io/hostname: west-1, kubernetes.io/os: linux, topology.kubernetes.io/zone: west}
status:
  allocatable: {cpu: "2", pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: Topology
metadata: {name: zones}
spec:
  levels: [{nodeLabel: topology.kubernetes.io/zone}, {nodeLabel: kubernetes.io/hostname}]
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ResourceFlavor
metadata: {name: linux}
spec:
  nodeLabels: {kubernetes.io/os: linux}
  topologyName: zones
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata: {name: everyone}
spec:
  cohort: company
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [cpu]
      flavors: [{name: linux, resources: [{name: cpu, nominalQuota: 100}]}]
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: everyone}
