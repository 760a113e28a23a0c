version: 1
name: 'eligible-node: r10 has the untolerated taint busy:NoSchedule'
pods: false
cluster:
  levels: [block, rack, host]
  nodes:
    r10/r10/n3:
      cpu: 6
      nvidia.com/gpu: 3
      example.com/a: 8
      example.com/b: 12
      example.com/c: 5
      example.com/d: 2
      example.com/e: 2
      example.com/f: 6
      labels: {pool: x}
    r1/r1/r1:
      cpu: 1
      nvidia.com/gpu: 2
      example.com/a: 4
      example.com/b: 3
      example.com/c: 7
      example.com/d: 6
      example.com/e: 4
      example.com/f: 12
      labels: {pool: y}
    r1/r1/n4:
      cpu: 1
      nvidia.com/gpu: 5
      example.com/a: 12
      example.com/b: 1
      example.com/c: 4
      example.com/d: 4
      example.com/e: 1
      example.com/f: 6
      labels: {pool: y}
    r1/r1/n10:
      cpu: 5
      nvidia.com/gpu: 0
      example.com/a: 4
      example.com/b: 7
      example.com/c: 0
      example.com/d: 2
      example.com/e: 8
      example.com/f: 2
      labels: {pool: x}
      taints: busy:PreferNoSchedule
    r1/r1/n11:
      cpu: 2
      nvidia.com/gpu: 12
      example.com/a: 2
      example.com/b: 3
      example.com/c: 4
      example.com/d: 6
      example.com/e: 6
      example.com/f: 2
      labels: {pool: x}
    r1/r1/node-2:
      cpu: 0
      nvidia.com/gpu: 0
      example.com/a: 1
      example.com/b: 1
      example.com/c: 12
      example.com/d: 1
      example.com/e: 12
      example.com/f: 4
      labels: {pool: x}
      taints: busy:NoExecute
    r1/r1/n5:
      cpu: 5
      nvidia.com/gpu: 7
      example.com/a: 4
      example.com/b: 8
      example.com/c: 0
      example.com/d: 1
      example.com/e: 6
      example.com/f: 0
      labels: {pool: x}
    r1/r1/r10:
      cpu: 3
      nvidia.com/gpu: 4
      example.com/a: 2
      example.com/b: 2
      example.com/c: 2
      example.com/d: 1
      example.com/e: 6
      example.com/f: 5
      labels: {pool: x}
      taints: busy:NoSchedule
    r1/r10/n1:
      cpu: 0
      nvidia.com/gpu: 6
      example.com/a: 5
      example.com/b: 4
      example.com/c: 2
      example.com/d: 0
      example.com/e: 5
      example.com/f: 0
      labels: {pool: x}
    r1/r10/n6:
      cpu: 1
      nvidia.com/gpu: 2
      example.com/a: 2
      example.com/b: 1
      example.com/c: 12
      example.com/d: 0
      example.com/e: 2
      example.com/f: 3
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
        resources: {example.com/d: 4}
        slices: {}
      workers: {pods: 4}
    resources: {example.com/d: 3}
    preferred: rack
    prefers:
    - weight: 10
      labels:
        pool: [x]
    group: true
- submit:
    workload: j1
    podSets:
      workers: {pods: 21}
      leader:
        pods: 1
        resources: {nvidia.com/gpu: 2}
        slices: {}
    resources: {nvidia.com/gpu: 1}
    required: host
    group: true
- submit:
    mpijob: j2
    workers: 3
    runLauncherAsWorker: false
    launcher:
      resources: {example.com/f: 2}
    resources: {example.com/f: 3}
    group: true
    required: host
- submit:
    workload: j4
    podSets:
      leader:
        pods: 1
        resources: {cpu: 100m}
        tolerations: busy
        slices: {}
      workers: {pods: 3}
    resources: {example.com/e: 1, example.com/d: 1}
- submit:
    workload: j5
    podSets:
      workers: {pods: 7}
    resources: {example.com/c: 2}
- submit:
    workload: j6
    podSets:
      workers: {pods: 37, minPods: 32}
    resources: {example.com/a: 1}
    preferred: host
- submit:
    workload: j7
    podSets:
      workers: {pods: 4}
    resources: {cpu: 2}
    required: rack
- submit:
    workload: j8
    podSets:
      workers: {pods: 6}
    resources: {nvidia.com/gpu: 3}
    preferred: host
    nodeSelector: {pool: y}
    slices: {host: 2}
- submit:
    workload: j9
    podSets:
      leader:
        pods: 1
        resources: {example.com/e: 1}
        slices: {}
      workers: {pods: 40}
    resources: {example.com/e: 1}
    required: block
    nodeSelector: {pool: y}
    group: true
- submit:
    workload: j10
    podSets:
      workers: {pods: 16, minPods: 15}
      leader:
        pods: 1
        resources: {example.com/a: 4}
        slices: {}
    resources: {example.com/a: 2}
    required: block
    nodeSelector: {pool: y}
    group: true
- submit:
    workload: j11
    podSets:
      leader:
        pods: 1
        resources: {nvidia.com/gpu: 4}
        slices: {}
      workers: {pods: 3, minPods: 2}
    resources: {nvidia.com/gpu: 1}
    required: host
    affinity:
      pool: [y]
    group: true
- submit:
    workload: j12
    podSets:
      workers: {pods: 11}
    resources: {example.com/d: 1}
- submit:
    workload: j13
    podSets:
      workers: {pods: 20}
    resources: {example.com/f: 2}
    preferred: host
    tolerations: busy
- submit:
    workload: j14
    podSets:
      leader:
        pods: 1
        resources: {example.com/c: 1}
        slices: {}
      workers: {pods: 15}
    resources: {example.com/c: 1}
    preferred: rack
    group: true
- submit:
    workload: j15
    podSets:
      workers: {pods: 7}
    resources: {nvidia.com/gpu: 1}
    unconstrained: true
- submit:
    job: j16
    pods: 11
    resources: {example.com/b: 2}
    unconstrained: true
