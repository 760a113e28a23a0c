version: 1
name: 'needless-refusal: it waits although it fits in flavor tas'
pods: false
cluster:
  levels: [zone, block, rack, host]
  nodes:
    r2/r2/r2/n6:
      cpu: 4
      nvidia.com/gpu: 8
      example.com/a: 1
      example.com/b: 12
      example.com/c: 6
      example.com/d: 1
      example.com/e: 6
      example.com/f: 1
      labels: {pool: x}
      used: {cpu: 1, nvidia.com/gpu: 1, example.com/a: 1, example.com/b: 1, example.com/c: 1, example.com/d: 1,
        example.com/e: 1, example.com/f: 1}
    r2/r1/r2/n2:
      cpu: 12
      nvidia.com/gpu: 4
      example.com/a: 0
      example.com/b: 1
      example.com/c: 0
      example.com/d: 3
      example.com/e: 0
      example.com/f: 4
      labels: {pool: x}
    r1/r1/r1/n10:
      cpu: 2
      nvidia.com/gpu: 3
      example.com/a: 2
      example.com/b: 3
      example.com/c: 1
      example.com/d: 4
      example.com/e: 2
      example.com/f: 3
      labels: {pool: y}
    r1/r1/r2/n5:
      cpu: 7
      nvidia.com/gpu: 1
      example.com/a: 6
      example.com/b: 7
      example.com/c: 6
      example.com/d: 8
      example.com/e: 8
      example.com/f: 0
      labels: {pool: y}
      used: {cpu: 1}
    r2/r1/r1/n3:
      cpu: 8
      nvidia.com/gpu: 2
      example.com/a: 2
      example.com/b: 7
      example.com/c: 12
      example.com/d: 4
      example.com/e: 2
      example.com/f: 1
      labels: {pool: x}
      used: {cpu: 1, nvidia.com/gpu: 1, example.com/a: 1, example.com/b: 1, example.com/c: 1, example.com/d: 1,
        example.com/e: 1, example.com/f: 1}
    r2/r2/r2/n7:
      cpu: 12
      nvidia.com/gpu: 2
      example.com/a: 1
      example.com/b: 5
      example.com/c: 5
      example.com/d: 4
      example.com/e: 3
      example.com/f: 0
      labels: {pool: y}
    r2/r2/r2/n1:
      cpu: 0
      nvidia.com/gpu: 2
      example.com/a: 7
      example.com/b: 4
      example.com/c: 3
      example.com/d: 8
      example.com/e: 12
      example.com/f: 5
      labels: {pool: y}
      used: {cpu: 1, nvidia.com/gpu: 1, example.com/a: 1, example.com/b: 1, example.com/c: 1, example.com/d: 1,
        example.com/e: 1, example.com/f: 1}
    r1/r2/r1/n4:
      cpu: 2
      nvidia.com/gpu: 6
      example.com/a: 2
      example.com/b: 2
      example.com/c: 2
      example.com/d: 8
      example.com/e: 4
      example.com/f: 3
      labels: {pool: y}
      used: {cpu: 1}
    r1/r1/r1/n11:
      cpu: 8
      nvidia.com/gpu: 8
      example.com/a: 1
      example.com/b: 1
      example.com/c: 1
      example.com/d: 12
      example.com/e: 1
      example.com/f: 5
      labels: {pool: y}
    r1/r2/r2/m-0:
      cpu: 1
      nvidia.com/gpu: 0
      example.com/a: 3
      example.com/b: 12
      example.com/c: 2
      example.com/d: 5
      example.com/e: 6
      example.com/f: 12
      labels: {pool: x}
      used: {cpu: 1, nvidia.com/gpu: 1, example.com/a: 1, example.com/b: 1, example.com/c: 1, example.com/d: 1,
        example.com/e: 1, example.com/f: 1}
    r2/r2/r1/node-10:
      cpu: 4
      nvidia.com/gpu: 3
      example.com/a: 3
      example.com/b: 12
      example.com/c: 1
      example.com/d: 4
      example.com/e: 2
      example.com/f: 3
      labels: {pool: x}
      used: {cpu: 1, nvidia.com/gpu: 1, example.com/a: 1, example.com/b: 1, example.com/c: 1, example.com/d: 1,
        example.com/e: 1, example.com/f: 1}
    r2/r2/r2/node-2:
      cpu: 12
      nvidia.com/gpu: 6
      example.com/a: 1
      example.com/b: 3
      example.com/c: 2
      example.com/d: 5
      example.com/e: 1
      example.com/f: 1
      labels: {pool: x}
kueue:
  queues:
    main:
      quota: {cpu: 16, nvidia.com/gpu: 8}
      cohort: lab
      lend: {cpu: 2, nvidia.com/gpu: 2}
    other: {cohort: lab}
steps:
- submit:
    workload: j0
    podSets:
      workers: {pods: 40}
      leader:
        pods: 1
        resources: {example.com/b: 1, cpu: 2}
        slices: {}
    resources: {example.com/b: 1, cpu: 1}
    required: zone
    group: true
    queue: other
- submit:
    workload: j1
    podSets:
      workers: {pods: 5}
    resources: {example.com/a: 1}
    required: host
    tolerations: busy
    queue: other
- submit:
    workload: j2
    podSets:
      workers: {pods: 7}
    resources: {example.com/d: 3}
    queue: main
- submit:
    workload: j3
    podSets:
      workers: {pods: 25}
    resources: {example.com/b: 1}
    queue: main
- submit:
    workload: j4
    podSets:
      leader:
        pods: 1
        resources: {cpu: 100m}
        slices: {}
      workers: {pods: 7}
    resources: {example.com/a: 1}
    preferred: block
    prefers:
    - weight: 10
      labels:
        pool: [x]
    queue: other
- submit:
    workload: j5
    podSets:
      leader:
        pods: 1
        resources: {example.com/d: 0}
        affinity:
          pool: [x]
        slices: {}
      workers: {pods: 18}
    resources: {example.com/d: 3}
    preferred: block
    slices: {host: 2}
    queue: other
- submit:
    mpijob: j6
    workers: 29
    runLauncherAsWorker: false
    launcher:
      resources: {example.com/d: 4}
      required: host
    resources: {example.com/d: 2}
    unconstrained: true
    queue: other
- submit:
    workload: j7
    podSets:
      workers: {pods: 2}
    resources: {example.com/a: 1}
    required: host
    affinity:
      pool: [x]
    queue: main
- submit:
    workload: j8
    podSets:
      workers: {pods: 1}
    resources: {cpu: 3}
    required: zone
    queue: main
- submit:
    workload: j9
    podSets:
      workers: {pods: 4}
    resources: {example.com/c: 1}
    queue: other
- submit:
    workload: j10
    podSets:
      workers: {pods: 3}
      leader:
        pods: 1
        resources: {example.com/a: 4}
        unconstrained: true
        slices: {}
    resources: {example.com/a: 3}
    slices: {zone: 3, block: 1, host: 1}
    queue: main
- submit:
    workload: j11
    podSets:
      leader:
        pods: 1
        resources: {example.com/a: 1, example.com/c: 1}
        slices: {}
      workers: {pods: 6}
    resources: {example.com/a: 1, example.com/c: 1}
    required: block
    queue: main
- submit:
    workload: j12
    podSets:
      workers: {pods: 12}
    resources: {example.com/c: 2}
    slices: {block: 12, rack: 4, host: 2}
    queue: main
- submit:
    pytorchjob: j13
    workers: 3
    master:
      resources: {nvidia.com/gpu: 0}
      unconstrained: true
    resources: {nvidia.com/gpu: 2}
    required: zone
    queue: other
- submit:
    workload: j14
    podSets:
      workers: {pods: 40, minPods: 11}
    resources: {example.com/c: 1}
    required: zone
    queue: main
- submit:
    workload: j15
    podSets:
      workers: {pods: 11}
      leader:
        pods: 1
        resources: {example.com/a: 1}
        slices: {}
    resources: {example.com/a: 2}
    preferred: host
    group: true
    queue: main
- submit:
    workload: j16
    podSets:
      workers: {pods: 12}
      leader:
        pods: 1
        resources: {example.com/b: 4}
        slices: {}
    resources: {example.com/b: 1}
    slices: {zone: 12, rack: 4, host: 2}
    queue: other
- submit:
    workload: j17
    podSets:
      workers: {pods: 1}
    resources: {nvidia.com/gpu: 3}
    unconstrained: true
    queue: main
- submit:
    workload: j18
    podSets:
      workers: {pods: 13}
    resources: {example.com/b: 1}
    queue: main
- submit:
    workload: j19
    podSets:
      workers: {pods: 2}
    resources: {example.com/d: 3}
    preferred: rack
    queue: main
- submit:
    workload: j20
    podSets:
      workers: {pods: 4}
      leader:
        pods: 1
        resources: {example.com/e: 2}
        slices: {}
    resources: {example.com/e: 1}
    preferred: zone
    group: true
    queue: other
- submit:
    workload: j21
    podSets:
      workers: {pods: 4}
      leader:
        pods: 1
        resources: {cpu: 100m}
        slices: {}
    resources: {example.com/e: 3}
    tolerations: busy
    group: true
    required: block
    queue: main
- submit:
    workload: j22
    podSets:
      workers: {pods: 22, minPods: 13}
    resources: {example.com/e: 1}
    required: host
    queue: main
- submit:
    workload: j23
    podSets:
      workers: {pods: 40}
    resources: {example.com/f: 1T, example.com/e: 1}
    preferred: zone
    slices: {block: 2}
    queue: other
- submit:
    pytorchjob: j24
    workers: 12
    master:
      resources: {memory: 1Gi}
      required: host
    resources: {example.com/f: 1}
    slices: {rack: 1}
    queue: other
- submit:
    workload: j25
    podSets:
      workers: {pods: 8}
    resources: {example.com/e: 3}
    queue: other
- submit:
    workload: j26
    podSets:
      leader:
        pods: 1
        resources: {example.com/e: 2}
        slices: {}
      workers: {pods: 2}
    resources: {example.com/e: 2}
    preferred: zone
    group: true
    queue: main
- submit:
    workload: j27
    podSets:
      leader:
        pods: 1
        resources: {example.com/e: 2}
        slices: {}
      workers: {pods: 4}
    resources: {example.com/e: 3}
    tolerations: busy
    group: true
    required: zone
    queue: main
- submit:
    pytorchjob: j28
    workers: 1
    master:
      resources: {cpu: 100m}
      required: zone
    resources: {example.com/c: 0, example.com/e: 3}
    required: rack
    queue: main
- submit:
    workload: j29
    podSets:
      workers: {pods: 8}
      leader:
        pods: 1
        resources: {cpu: 100m}
        slices: {}
    resources: {example.com/e: 1}
    required: block
    group: true
    queue: other
