version: 1
name: 'no-verdict: it has been neither admitted nor refused, although other jobs are answered'
pods: false
cluster:
  levels: [block, rack, host]
  nodes:
    r10/r10/n1:
      cpu: 1
      nvidia.com/gpu: 3
      example.com/a: 1
      example.com/b: 6
      example.com/c: 8
      example.com/d: 5
      example.com/e: 7
      example.com/f: 6
      labels: {pool: x}
    r10/r1/m-0:
      cpu: 4
      nvidia.com/gpu: 6
      example.com/a: 3
      example.com/b: 3
      example.com/c: 4
      example.com/d: 2
      example.com/e: 0
      example.com/f: 3
      labels: {pool: y}
    r10/r1/n10:
      cpu: 7
      nvidia.com/gpu: 3
      example.com/a: 6
      example.com/b: 12
      example.com/c: 1
      example.com/d: 6
      example.com/e: 5
      example.com/f: 4
      labels: {pool: y}
    r1/r1/n4:
      cpu: 3
      nvidia.com/gpu: 0
      example.com/a: 1
      example.com/b: 2
      example.com/c: 4
      example.com/d: 12
      example.com/e: 6
      example.com/f: 1
      labels: {pool: y}
    r1/r10/n6:
      cpu: 2
      nvidia.com/gpu: 2
      example.com/a: 1
      example.com/b: 2
      example.com/c: 5
      example.com/d: 3
      example.com/e: 1
      example.com/f: 4
      labels: {pool: x}
      taints: busy:NoSchedule
    r1/r10/node-2:
      cpu: 6
      nvidia.com/gpu: 5
      example.com/a: 4
      example.com/b: 6
      example.com/c: 6
      example.com/d: 8
      example.com/e: 0
      example.com/f: 12
      labels: {pool: y}
    r1/r1/n3:
      cpu: 8
      nvidia.com/gpu: 2
      example.com/a: 3
      example.com/b: 6
      example.com/c: 0
      example.com/d: 1
      example.com/e: 6
      example.com/f: 12
      labels: {pool: x}
      taints: busy:NoSchedule
    r10/r1/n7:
      cpu: 4
      nvidia.com/gpu: 2
      example.com/a: 3
      example.com/b: 4
      example.com/c: 1
      example.com/d: 6
      example.com/e: 4
      example.com/f: 4
      labels: {pool: y}
      taints: busy:PreferNoSchedule
    r1/r1/n11:
      cpu: 7
      nvidia.com/gpu: 12
      example.com/a: 3
      example.com/b: 8
      example.com/c: 0
      example.com/d: 7
      example.com/e: 8
      example.com/f: 2
      labels: {pool: x}
    r1/r10/node-10:
      cpu: 2
      nvidia.com/gpu: 8
      example.com/a: 2
      example.com/b: 5
      example.com/c: 2
      example.com/d: 2
      example.com/e: 8
      example.com/f: 2
      labels: {pool: x}
    r10/r1/n2:
      cpu: 6
      nvidia.com/gpu: 4
      example.com/a: 4
      example.com/b: 2
      example.com/c: 1
      example.com/d: 1
      example.com/e: 2
      example.com/f: 7
      labels: {pool: y}
    r1/r10/n5:
      cpu: 12
      nvidia.com/gpu: 1
      example.com/a: 6
      example.com/b: 5
      example.com/c: 3
      example.com/d: 2
      example.com/e: 7
      example.com/f: 4
      labels: {pool: y}
kueue:
  topology: [block, rack]
  flavors:
    a:
      nodes: {pool: x}
    b:
      nodes: {pool: y}
steps:
- submit:
    workload: j0
    podSets:
      workers: {pods: 3}
      leader:
        pods: 1
        resources: {cpu: 1}
        slices: {}
    resources: {cpu: 3}
    preferred: block
    group: true
- submit:
    trainjob: j1
    runtime: mpi
    numNodes: 8
    runLauncherAsNode: false
    launcher:
      resources: {example.com/f: 2}
    launcherLast: true
    initializers:
      dataset:
        resources: {example.com/f: 1}
    resources: {example.com/f: 2}
    preferred: host
    group: true
- submit:
    workload: j2
    podSets:
      leader:
        pods: 1
        resources: {example.com/a: 1}
        slices: {}
      workers: {pods: 12}
    resources: {example.com/a: 1}
    required: rack
    group: true
- submit:
    job: j3
    pods: 4
    resources: {example.com/c: 1}
    unconstrained: true
- submit:
    workload: j4
    podSets:
      workers: {pods: 5}
      leader:
        pods: 1
        resources: {example.com/d: 1}
        slices: {}
    resources: {example.com/d: 1}
    required: host
    group: true
- submit:
    workload: j5
    podSets:
      leader:
        pods: 1
        resources: {example.com/e: 2}
        slices: {}
      workers: {pods: 24}
    resources: {example.com/e: 2}
    required: rack
    group: true
- submit:
    workload: j6
    podSets:
      leader:
        pods: 1
        resources: {example.com/f: 1}
        slices: {}
      workers: {pods: 2}
    resources: {example.com/f: 1}
    unconstrained: true
- submit:
    workload: j7
    podSets:
      workers: {pods: 2, minPods: 1}
      leader:
        pods: 1
        resources: {cpu: 1}
        slices: {}
    resources: {cpu: 2}
    required: block
    group: true
- submit:
    mpijob: j8
    workers: 4
    runLauncherAsWorker: true
    launcher:
      resources: {example.com/b: 2}
    resources: {example.com/b: 3}
    group: true
    required: block
- submit:
    workload: j9
    podSets:
      leader:
        pods: 1
        resources: {memory: 1, example.com/c: 1}
        tolerations: busy
        slices: {}
      workers: {pods: 6, minPods: 4}
    resources: {memory: 1, example.com/c: 3}
    required: host
    tolerations: busy
- submit:
    workload: j10
    podSets:
      leader:
        pods: 1
        resources: {example.com/e: 1}
        slices: {}
      workers: {pods: 9}
    resources: {example.com/e: 2}
    required: host
    affinity:
      pool: [x]
    group: true
- submit:
    workload: j11
    podSets:
      leader:
        pods: 1
        resources: {nvidia.com/gpu: 2}
        preferred: host
        slices: {}
      workers: {pods: 14}
    resources: {nvidia.com/gpu: 1}
    required: block
    slices: {block: 2}
- submit:
    workload: j12
    podSets:
      leader:
        pods: 1
        resources: {nvidia.com/gpu: 2}
        slices: {}
      workers: {pods: 8}
    resources: {nvidia.com/gpu: 2}
    required: rack
    group: true
- submit:
    workload: j13
    podSets:
      workers: {pods: 4}
      leader:
        pods: 1
        resources: {example.com/d: 1}
        slices: {}
    resources: {example.com/d: 1}
    preferred: host
    affinity:
      pool: [x]
    group: true
- submit:
    jobset: j14
    jobs:
      leader:
        pods: 1
        resources: {memory: 1Gi}
        nodeSelector: {pool: y}
        slices: {}
      workers: {replicas: 1, pods: 16}
    resources: {example.com/c: 1}
    prefers:
    - weight: 10
      labels:
        pool: [x]
- submit:
    workload: j15
    podSets:
      workers: {pods: 6}
      leader:
        pods: 1
        resources: {example.com/b: 2}
        slices: {}
    resources: {example.com/b: 3}
    required: rack
    tolerations: busy
    group: true
- submit:
    workload: j16
    podSets:
      leader:
        pods: 1
        resources: {cpu: 2}
        slices: {}
      workers: {pods: 1}
    resources: {cpu: 3}
    preferred: block
    group: true
