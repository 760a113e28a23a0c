version: 1
name: 'rank-order: 4 of 14 ranks are off their slots, starting with rank 0'
pods: true
cluster:
  levels: [block, rack, host]
  nodes:
    r10/r10/m-0:
      cpu: 1
      nvidia.com/gpu: 1
      example.com/a: 12
      example.com/b: 8
      example.com/c: 0
      example.com/d: 12
      example.com/e: 7
      example.com/f: 12
      labels: {pool: y}
    r1/r10/n2:
      cpu: 5
      nvidia.com/gpu: 4
      example.com/a: 2
      example.com/b: 1
      example.com/c: 4
      example.com/d: 1
      example.com/e: 7
      example.com/f: 12
      labels: {pool: x}
      taints: busy:NoSchedule
    r10/r1/n6:
      cpu: 2
      nvidia.com/gpu: 6
      example.com/a: 7
      example.com/b: 7
      example.com/c: 2
      example.com/d: 6
      example.com/e: 12
      example.com/f: 4
      labels: {pool: x}
    r10/r1/n4:
      cpu: 5
      nvidia.com/gpu: 2
      example.com/a: 7
      example.com/b: 3
      example.com/c: 12
      example.com/d: 3
      example.com/e: 6
      example.com/f: 0
      labels: {pool: x}
    r10/r1/n1:
      cpu: 3
      nvidia.com/gpu: 7
      example.com/a: 3
      example.com/b: 4
      example.com/c: 1
      example.com/d: 12
      example.com/e: 5
      example.com/f: 1
      labels: {pool: x}
    r1/r10/n3:
      cpu: 2
      nvidia.com/gpu: 7
      example.com/a: 8
      example.com/b: 1
      example.com/c: 12
      example.com/d: 4
      example.com/e: 5
      example.com/f: 4
      labels: {pool: x}
    r1/r1/n11:
      cpu: 12
      nvidia.com/gpu: 4
      example.com/a: 5
      example.com/b: 2
      example.com/c: 1
      example.com/d: 8
      example.com/e: 1
      example.com/f: 3
      labels: {pool: x}
kueue:
  queues:
    main:
      quota: {cpu: 2, nvidia.com/gpu: 16}
    other:
      quota: {cpu: 16, nvidia.com/gpu: 0}
      cohort: lab
steps:
- submit:
    trainjob: j1
    runtime: mpi
    numNodes: 14
    runLauncherAsNode: false
    launcher:
      resources: {example.com/c: 2}
    launcherLast: false
    resources: {example.com/c: 1}
    preferred: host
    tolerations: busy
    group: true
    queue: main
