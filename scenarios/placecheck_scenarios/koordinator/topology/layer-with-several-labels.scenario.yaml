name: The first of a layer's labels that a node has names its domain
system: koordinator
covers: [tree]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {x/a: {}, y/b: {labels: {example.com/old: x}}, z/c: {labels: {rack: null, example.com/old: x}}}
manifests:
  apiVersion: scheduling.koordinator.sh/v1alpha1
  kind: ClusterNetworkTopology
  metadata: {name: default}
  spec:
    networkTopologySpec:
      - {topologyLayer: RackLayer, labelKey: [placecheck.test/rack, example.com/old]}
      - {topologyLayer: NodeTopologyLayer, parentTopologyLayer: RackLayer}
steps:
  - submit: {job: g, pods: 2, required: rack}
    expect: {g: {nodes: {a: 1, c: 1}}}
