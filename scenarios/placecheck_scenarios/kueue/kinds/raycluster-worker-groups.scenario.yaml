name: Each worker group of a RayCluster is a pod set, with a pod for each host of each replica
source: https://kueue.sigs.k8s.io/docs/tasks/run/rayclusters/
system: kueue
covers: [raycluster, several-pod-sets, slices]
cluster:
  levels: {block: 1, rack: 2, host: 3}
  node: {cpu: 2, nvidia.com/gpu: 1}
steps:
  - submit:
      raycluster: lab
      required: block
      workerGroups:
        gpu: {workers: 2, numOfHosts: 2, resources: {cpu: 1, nvidia.com/gpu: 1}, slices: {rack: 2}}
        cpu: {workers: 3, required: rack}
        idle: {workers: 0}
    expect:
      lab/head: {count: 1, bound: 1}
      lab/gpu: {count: 4, shares: {rack: [2, 2]}, bound: 4}
      lab/cpu: {count: 3, within: rack, bound: 3}
      lab/idle: {count: 0, placed: false}
  - kill: lab/gpu/3
    expect: {lab: {unchanged: true, bound: 8}}
