name: A pod set passes over a flavor that lacks the level of its slices or of an inner layer
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md
system: kueue
covers: [flavor-choice, slices, layers, workload]
pods: false
cluster: {levels: {block: 1, rack: 1, host: 1}}
kueue:
  flavors: {no-racks: {topology: [block, host]}, no-hosts: {topology: [block, rack]}, deep: {}}
steps:
  - submit:
      workload: sets
      required: block
      podSets: {plain: {pods: 4}, sliced: {pods: 4, slices: {rack: 2}}, layered: {pods: 4, slices: {rack: 4, host: 2}}}
    expect: {sets/plain: {flavor: no-racks}, sets/sliced: {flavor: no-hosts}, sets/layered: {flavor: deep}}
