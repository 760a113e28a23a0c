version: 1
name: 'agreement: its verdict differs from the reference''s'
pods: false
cluster:
  levels: [zone, block, rack, host]
  nodes:
    r1/r1/r1/n10:
      cpu: 12
      nvidia.com/gpu: 3
      example.com/a: 3
      example.com/b: 8
      example.com/c: 1
      example.com/d: 1
      example.com/e: 2
      example.com/f: 4
      labels: {pool: y}
      taints: busy:NoExecute
    r2/r1/r1/n6:
      cpu: 1
      nvidia.com/gpu: 7
      example.com/a: 6
      example.com/b: 8
      example.com/c: 2
      example.com/d: 2
      example.com/e: 8
      example.com/f: 2
      labels: {pool: x}
    r1/r1/r1/m-0:
      cpu: 5
      nvidia.com/gpu: 8
      example.com/a: 1
      example.com/b: 5
      example.com/c: 12
      example.com/d: 6
      example.com/e: 1
      example.com/f: 7
      labels: {pool: y}
    r1/r1/r1/n5:
      cpu: 5
      nvidia.com/gpu: 2
      example.com/a: 4
      example.com/b: 1
      example.com/c: 2
      example.com/d: 2
      example.com/e: 2
      example.com/f: 6
      labels: {pool: y}
    r2/r1/r1/n11:
      cpu: 1
      nvidia.com/gpu: 1
      example.com/a: 4
      example.com/b: 3
      example.com/c: 4
      example.com/d: 2
      example.com/e: 1
      example.com/f: 5
      labels: {pool: y}
    r1/r1/r1/n1:
      cpu: 6
      nvidia.com/gpu: 1
      example.com/a: 3
      example.com/b: 7
      example.com/c: 7
      example.com/d: 6
      example.com/e: 2
      example.com/f: 1
      labels: {pool: x}
    r1/r1/r1/n4:
      cpu: 1
      nvidia.com/gpu: 4
      example.com/a: 3
      example.com/b: 1
      example.com/c: 0
      example.com/d: 7
      example.com/e: 5
      example.com/f: 1
      labels: {pool: x}
    r1/r2/r2/n7:
      cpu: 7
      nvidia.com/gpu: 2
      example.com/a: 2
      example.com/b: 8
      example.com/c: 0
      example.com/d: 4
      example.com/e: 4
      example.com/f: 5
      labels: {pool: x}
    r2/r1/r2/n3:
      cpu: 2
      nvidia.com/gpu: 0
      example.com/a: 2
      example.com/b: 1
      example.com/c: 2
      example.com/d: 1
      example.com/e: 2
      example.com/f: 7
      labels: {pool: y}
    r2/r2/r1/node-2:
      cpu: 8
      nvidia.com/gpu: 6
      example.com/a: 7
      example.com/b: 2
      example.com/c: 5
      example.com/d: 7
      example.com/e: 12
      example.com/f: 12
      labels: {pool: y}
    r1/r1/r1/node-10:
      cpu: 6
      nvidia.com/gpu: 8
      example.com/a: 4
      example.com/b: 1
      example.com/c: 12
      example.com/d: 1
      example.com/e: 6
      example.com/f: 8
      labels: {pool: y}
kueue:
  flavors:
    a:
      nodes: {pool: x}
    b:
      nodes: {pool: y}
steps:
- submit:
    workload: j0
    podSets:
      leader:
        pods: 1
        resources: {example.com/e: 4}
        slices: {}
      workers: {pods: 8}
    resources: {example.com/e: 3}
    required: host
    group: true
- submit:
    workload: j1
    podSets:
      workers: {pods: 8}
    resources: {cpu: 3}
    preferred: block
    tolerations: busy
    slices: {rack: 1}
- submit:
    workload: j2
    podSets:
      workers: {pods: 21}
    resources: {nvidia.com/gpu: 0, cpu: 1}
    prefers:
    - weight: 10
      labels:
        pool: [x]
- submit:
    workload: j3
    podSets:
      leader:
        pods: 1
        resources: {memory: 1Gi}
        slices: {}
      workers: {pods: 3, minPods: 1}
    resources: {example.com/d: 1}
    preferred: rack
- submit:
    workload: j4
    podSets:
      workers: {pods: 6}
    resources: {cpu: 3}
    required: rack
    slices: {rack: 6, host: 2}
- submit:
    workload: j5
    podSets:
      workers: {pods: 10}
    resources: {example.com/b: 2}
    preferred: zone
- submit:
    workload: j6
    podSets:
      workers: {pods: 38}
    resources: {example.com/d: 1}
- submit:
    trainjob: j7
    runtime: mpi
    numNodes: 1
    runLauncherAsNode: false
    launcher:
      resources: {cpu: 100m}
    launcherLast: false
    resources: {example.com/d: 3}
    preferred: zone
- submit:
    workload: j8
    podSets:
      workers: {pods: 9}
    resources: {example.com/a: 2}
- submit:
    workload: j9
    podSets:
      workers: {pods: 4}
    resources: {example.com/e: 3}
    preferred: host
- submit:
    workload: j10
    podSets:
      workers: {pods: 24}
    resources: {example.com/b: 1}
    preferred: host
    nodeSelector: {pool: x}
- submit:
    workload: j11
    podSets:
      workers: {pods: 8}
    resources: {cpu: 1}
    preferred: host
    prefers:
    - weight: 10
      labels:
        pool: [y]
    slices: {host: 2}
- submit:
    jobset: j12
    jobs:
      leader:
        pods: 1
        resources: {example.com/f: 2}
        slices: {}
      workers: {replicas: 4, pods: 4}
    resources: {example.com/f: 1}
    preferred: host
