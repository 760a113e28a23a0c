name: Generated lifecycles
cluster:
  levels: [zone, block, rack, host]
  nodes:
    r1/r10/r10/node-2:
      cpu: 2
      nvidia.com/gpu: 12
      example.com/a: 0
      example.com/b: 6
      example.com/c: 2
      example.com/d: 1
      example.com/e: 7
      example.com/f: 2
      labels: {pool: x}
    r10/r10/r10/n3:
      cpu: 1
      nvidia.com/gpu: 2
      example.com/a: 1
      example.com/b: 4
      example.com/c: 12
      example.com/d: 12
      example.com/e: 0
      example.com/f: 3
      labels: {pool: x}
    r10/r1/r1/n5:
      cpu: 1
      nvidia.com/gpu: 4
      example.com/a: 2
      example.com/b: 2
      example.com/c: 5
      example.com/d: 5
      example.com/e: 4
      example.com/f: 1
      labels: {pool: y}
    r1/r10/r10/n4:
      cpu: 2
      nvidia.com/gpu: 4
      example.com/a: 6
      example.com/b: 6
      example.com/c: 0
      example.com/d: 0
      example.com/e: 1
      example.com/f: 2
      labels: {pool: x}
    r10/r1/r1/n7:
      cpu: 1
      nvidia.com/gpu: 4
      example.com/a: 3
      example.com/b: 4
      example.com/c: 12
      example.com/d: 3
      example.com/e: 7
      example.com/f: 1
      labels: {pool: y}
    r1/r1/r10/n10:
      cpu: 1
      nvidia.com/gpu: 12
      example.com/a: 7
      example.com/b: 1
      example.com/c: 2
      example.com/d: 7
      example.com/e: 3
      example.com/f: 4
      labels: {pool: x}
kueue:
  queues:
    main:
      preempt: LowerPriority
      quota: {cpu: 12}
  gates: {ElasticJobsViaWorkloadSlicesWithTAS: true}
steps:
- submit:
    job: j0
    pods: 2
    resources: {cpu: 1}
    priority: 3
    elastic: true
    unconstrained: true
- submit:
    trainjob: j1
    numNodes: 2
    resources: {cpu: 1}
    preferred: rack
    priority: 1
- {removeNode: n3}
- submit:
    podgroup: j3
    roles:
      workers: {pods: 1}
    resources: {cpu: 3}
    required: host
    priority: 1
- {cordon: node-2}
- {deleteWorkload: j1}
- {kill: j1/node/1}
- editNode:
    node-2: {cpu: 8}
- {removeNode: n7}
- resize: {job: j0, to: 5}
- {uncordon: node-2}
