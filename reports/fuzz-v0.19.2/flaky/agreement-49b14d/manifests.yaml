# Apply the steps in order, and let the cluster settle after each. Nodes are fake: they need no kubelet.
# Step 0: set up
---
apiVersion: v1
kind: Node
metadata:
  name: n10
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n10
    pool: y
spec:
  taints:
  - key: busy
    effect: NoExecute
status:
  capacity:
    cpu: '12'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '3'
    example.com/a: '3'
    example.com/b: '8'
    example.com/c: '1'
    example.com/d: '1'
    example.com/e: '2'
    example.com/f: '4'
  allocatable:
    cpu: '12'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '3'
    example.com/a: '3'
    example.com/b: '8'
    example.com/c: '1'
    example.com/d: '1'
    example.com/e: '2'
    example.com/f: '4'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n6
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r2
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n6
    pool: x
spec: {}
status:
  capacity:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '7'
    example.com/a: '6'
    example.com/b: '8'
    example.com/c: '2'
    example.com/d: '2'
    example.com/e: '8'
    example.com/f: '2'
  allocatable:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '7'
    example.com/a: '6'
    example.com/b: '8'
    example.com/c: '2'
    example.com/d: '2'
    example.com/e: '8'
    example.com/f: '2'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: m-0
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: m-0
    pool: y
spec: {}
status:
  capacity:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '8'
    example.com/a: '1'
    example.com/b: '5'
    example.com/c: '12'
    example.com/d: '6'
    example.com/e: '1'
    example.com/f: '7'
  allocatable:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '8'
    example.com/a: '1'
    example.com/b: '5'
    example.com/c: '12'
    example.com/d: '6'
    example.com/e: '1'
    example.com/f: '7'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n5
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n5
    pool: y
spec: {}
status:
  capacity:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '4'
    example.com/b: '1'
    example.com/c: '2'
    example.com/d: '2'
    example.com/e: '2'
    example.com/f: '6'
  allocatable:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '4'
    example.com/b: '1'
    example.com/c: '2'
    example.com/d: '2'
    example.com/e: '2'
    example.com/f: '6'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n11
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r2
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n11
    pool: y
spec: {}
status:
  capacity:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '1'
    example.com/a: '4'
    example.com/b: '3'
    example.com/c: '4'
    example.com/d: '2'
    example.com/e: '1'
    example.com/f: '5'
  allocatable:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '1'
    example.com/a: '4'
    example.com/b: '3'
    example.com/c: '4'
    example.com/d: '2'
    example.com/e: '1'
    example.com/f: '5'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n1
    pool: x
spec: {}
status:
  capacity:
    cpu: '6'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '1'
    example.com/a: '3'
    example.com/b: '7'
    example.com/c: '7'
    example.com/d: '6'
    example.com/e: '2'
    example.com/f: '1'
  allocatable:
    cpu: '6'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '1'
    example.com/a: '3'
    example.com/b: '7'
    example.com/c: '7'
    example.com/d: '6'
    example.com/e: '2'
    example.com/f: '1'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n4
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n4
    pool: x
spec: {}
status:
  capacity:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '4'
    example.com/a: '3'
    example.com/b: '1'
    example.com/c: '0'
    example.com/d: '7'
    example.com/e: '5'
    example.com/f: '1'
  allocatable:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '4'
    example.com/a: '3'
    example.com/b: '1'
    example.com/c: '0'
    example.com/d: '7'
    example.com/e: '5'
    example.com/f: '1'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n7
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r2
    placecheck.test/rack: r2
    kubernetes.io/hostname: n7
    pool: x
spec: {}
status:
  capacity:
    cpu: '7'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '2'
    example.com/b: '8'
    example.com/c: '0'
    example.com/d: '4'
    example.com/e: '4'
    example.com/f: '5'
  allocatable:
    cpu: '7'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '2'
    example.com/b: '8'
    example.com/c: '0'
    example.com/d: '4'
    example.com/e: '4'
    example.com/f: '5'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n3
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r2
    placecheck.test/block: r1
    placecheck.test/rack: r2
    kubernetes.io/hostname: n3
    pool: y
spec: {}
status:
  capacity:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '0'
    example.com/a: '2'
    example.com/b: '1'
    example.com/c: '2'
    example.com/d: '1'
    example.com/e: '2'
    example.com/f: '7'
  allocatable:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '0'
    example.com/a: '2'
    example.com/b: '1'
    example.com/c: '2'
    example.com/d: '1'
    example.com/e: '2'
    example.com/f: '7'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r2
    placecheck.test/block: r2
    placecheck.test/rack: r1
    kubernetes.io/hostname: node-2
    pool: y
spec: {}
status:
  capacity:
    cpu: '8'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '6'
    example.com/a: '7'
    example.com/b: '2'
    example.com/c: '5'
    example.com/d: '7'
    example.com/e: '12'
    example.com/f: '12'
  allocatable:
    cpu: '8'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '6'
    example.com/a: '7'
    example.com/b: '2'
    example.com/c: '5'
    example.com/d: '7'
    example.com/e: '12'
    example.com/f: '12'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: node-10
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: node-10
    pool: y
spec: {}
status:
  capacity:
    cpu: '6'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '8'
    example.com/a: '4'
    example.com/b: '1'
    example.com/c: '12'
    example.com/d: '1'
    example.com/e: '6'
    example.com/f: '8'
  allocatable:
    cpu: '6'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '8'
    example.com/a: '4'
    example.com/b: '1'
    example.com/c: '12'
    example.com/d: '1'
    example.com/e: '6'
    example.com/f: '8'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata:
  name: cluster
spec:
  levels:
  - nodeLabel: topology.kubernetes.io/zone
  - nodeLabel: placecheck.test/block
  - nodeLabel: placecheck.test/rack
  - nodeLabel: kubernetes.io/hostname
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: a
spec:
  nodeLabels:
    pool: x
  topologyName: cluster
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: b
spec:
  nodeLabels:
    pool: y
  topologyName: cluster
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: main
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources:
    - cpu
    - example.com/a
    - example.com/b
    - example.com/c
    - example.com/d
    - example.com/e
    - example.com/f
    - memory
    - nvidia.com/gpu
    flavors:
    - name: a
      resources:
      - name: cpu
        nominalQuota: 1G
      - name: example.com/a
        nominalQuota: 1P
      - name: example.com/b
        nominalQuota: 1P
      - name: example.com/c
        nominalQuota: 1P
      - name: example.com/d
        nominalQuota: 1P
      - name: example.com/e
        nominalQuota: 1P
      - name: example.com/f
        nominalQuota: 1P
      - name: memory
        nominalQuota: 1P
      - name: nvidia.com/gpu
        nominalQuota: 1P
    - name: b
      resources:
      - name: cpu
        nominalQuota: 1G
      - name: example.com/a
        nominalQuota: 1P
      - name: example.com/b
        nominalQuota: 1P
      - name: example.com/c
        nominalQuota: 1P
      - name: example.com/d
        nominalQuota: 1P
      - name: example.com/e
        nominalQuota: 1P
      - name: example.com/f
        nominalQuota: 1P
      - name: memory
        nominalQuota: 1P
      - name: nvidia.com/gpu
        nominalQuota: 1P
  queueingStrategy: BestEffortFIFO
  preemption:
    withinClusterQueue: Never
    reclaimWithinCohort: Never
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: main
  namespace: default
spec:
  clusterQueue: main
# Step 1: submit j0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j0
  namespace: default
spec:
  podSets:
  - name: leader
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/e: '4'
            limits:
              example.com/e: '4'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: kubernetes.io/hostname
  - name: workers
    count: 8
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/e: '3'
            limits:
              example.com/e: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: kubernetes.io/hostname
  queueName: main
# Step 2: submit j1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j1
  namespace: default
spec:
  podSets:
  - name: workers
    count: 8
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              cpu: '3'
            limits:
              cpu: '3'
        tolerations:
        - key: busy
          operator: Exists
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: placecheck.test/block
      podSetSliceRequiredTopology: placecheck.test/rack
      podSetSliceSize: 1
  queueName: main
# Step 3: submit j2
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j2
  namespace: default
spec:
  podSets:
  - name: workers
    count: 21
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              nvidia.com/gpu: '0'
              cpu: '1'
            limits:
              nvidia.com/gpu: '0'
              cpu: '1'
        affinity:
          nodeAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 10
              preference:
                matchExpressions:
                - key: pool
                  operator: In
                  values:
                  - x
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
# Step 4: submit j3
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j3
  namespace: default
spec:
  podSets:
  - name: leader
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              memory: 1Gi
            limits:
              memory: 1Gi
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: placecheck.test/rack
  - name: workers
    count: 3
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/d: '1'
            limits:
              example.com/d: '1'
    minCount: 1
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: placecheck.test/rack
  queueName: main
# Step 5: submit j4
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j4
  namespace: default
spec:
  podSets:
  - name: workers
    count: 6
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              cpu: '3'
            limits:
              cpu: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: placecheck.test/rack
      podsetSliceRequiredTopologyConstraints:
      - topology: placecheck.test/rack
        size: 6
      - topology: kubernetes.io/hostname
        size: 2
  queueName: main
# Step 6: submit j5
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j5
  namespace: default
spec:
  podSets:
  - name: workers
    count: 10
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/b: '2'
            limits:
              example.com/b: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: topology.kubernetes.io/zone
  queueName: main
# Step 7: submit j6
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j6
  namespace: default
spec:
  podSets:
  - name: workers
    count: 38
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/d: '1'
            limits:
              example.com/d: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
# Step 8: submit j7
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: j7
spec:
  mlPolicy:
    numNodes: 1
    mpi:
      numProcPerNode: 1
      mpiImplementation: OpenMPI
      sshAuthMountPath: /home/mpiuser/.ssh
      runLauncherAsNode: false
  template:
    spec:
      replicatedJobs:
      - name: launcher
        replicas: 1
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: trainer
          spec:
            template:
              metadata:
                annotations:
                  kueue.x-k8s.io/podset-preferred-topology: topology.kubernetes.io/zone
              spec:
                restartPolicy: Never
                containers:
                - name: node
                  image: pause
                  resources:
                    requests:
                      cpu: 100m
                    limits:
                      cpu: 100m
      - name: node
        replicas: 1
        template:
          metadata: {}
          spec:
            template:
              metadata:
                annotations:
                  kueue.x-k8s.io/podset-preferred-topology: topology.kubernetes.io/zone
              spec:
                restartPolicy: Never
                containers:
                - name: node
                  image: pause
                  resources:
                    requests:
                      example.com/d: '3'
                    limits:
                      example.com/d: '3'
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: j7
  labels:
    kueue.x-k8s.io/queue-name: main
  namespace: default
spec:
  runtimeRef:
    apiGroup: trainer.kubeflow.org
    kind: ClusterTrainingRuntime
    name: j7
  trainer:
    numNodes: 1
# Step 9: submit j8
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j8
  namespace: default
spec:
  podSets:
  - name: workers
    count: 9
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/a: '2'
            limits:
              example.com/a: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
# Step 10: submit j9
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j9
  namespace: default
spec:
  podSets:
  - name: workers
    count: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/e: '3'
            limits:
              example.com/e: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: kubernetes.io/hostname
  queueName: main
# Step 11: submit j10
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j10
  namespace: default
spec:
  podSets:
  - name: workers
    count: 24
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/b: '1'
            limits:
              example.com/b: '1'
        nodeSelector:
          pool: x
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: kubernetes.io/hostname
  queueName: main
# Step 12: submit j11
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j11
  namespace: default
spec:
  podSets:
  - name: workers
    count: 8
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              cpu: '1'
            limits:
              cpu: '1'
        affinity:
          nodeAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 10
              preference:
                matchExpressions:
                - key: pool
                  operator: In
                  values:
                  - y
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: kubernetes.io/hostname
      podSetSliceRequiredTopology: kubernetes.io/hostname
      podSetSliceSize: 2
  queueName: main
# Step 13: submit j12
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: j12
  labels:
    kueue.x-k8s.io/queue-name: main
  namespace: default
spec:
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        completionMode: Indexed
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: pause
              resources:
                requests:
                  example.com/f: '2'
                limits:
                  example.com/f: '2'
  - name: workers
    replicas: 4
    template:
      spec:
        parallelism: 4
        completions: 4
        completionMode: Indexed
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: pause
              resources:
                requests:
                  example.com/f: '1'
                limits:
                  example.com/f: '1'
# Step 14: submit j13
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j13
  namespace: default
spec:
  podSets:
  - name: workers
    count: 30
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/f: '1'
            limits:
              example.com/f: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetSliceRequiredTopology: placecheck.test/block
      podSetSliceSize: 2
  - name: leader
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/f: '2'
            limits:
              example.com/f: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: placecheck.test/rack
  queueName: main
# Step 15: submit j14
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j14
  namespace: default
spec:
  podSets:
  - name: leader
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/b: '0'
              example.com/e: '2'
            limits:
              example.com/b: '0'
              example.com/e: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: topology.kubernetes.io/zone
  - name: workers
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/b: '0'
              example.com/e: '1'
            limits:
              example.com/b: '0'
              example.com/e: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: topology.kubernetes.io/zone
  queueName: main
# Step 16: submit j15
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j15
  namespace: default
spec:
  podSets:
  - name: leader
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/e: '4'
            limits:
              example.com/e: '4'
        nodeSelector:
          pool: x
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      preferred: kubernetes.io/hostname
  - name: workers
    count: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/e: '1'
            limits:
              example.com/e: '1'
        nodeSelector:
          pool: x
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      preferred: kubernetes.io/hostname
  queueName: main
# Step 17: submit j16
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j16
  namespace: default
spec:
  podSets:
  - name: workers
    count: 7
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/e: '0'
              example.com/a: '1'
            limits:
              example.com/e: '0'
              example.com/a: '1'
        affinity:
          nodeAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 10
              preference:
                matchExpressions:
                - key: pool
                  operator: In
                  values:
                  - y
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: placecheck.test/block
      podSetSliceRequiredTopology: placecheck.test/block
      podSetSliceSize: 1
  queueName: main
# Step 18: submit j17
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: j17
  labels:
    kueue.x-k8s.io/queue-name: main
  namespace: default
spec:
  replicatedJobs:
  - name: workers
    replicas: 1
    template:
      spec:
        parallelism: 6
        completions: 6
        completionMode: Indexed
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-preferred-topology: placecheck.test/rack
              kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname
              kueue.x-k8s.io/podset-slice-size: '2'
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: pause
              resources:
                requests:
                  cpu: '1'
                limits:
                  cpu: '1'
# Step 19: submit j18
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j18
  namespace: default
spec:
  podSets:
  - name: workers
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/c: '3'
            limits:
              example.com/c: '3'
        nodeSelector:
          pool: x
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: placecheck.test/rack
  queueName: main
# Step 20: submit j19
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j19
  namespace: default
spec:
  podSets:
  - name: workers
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/c: '2'
            limits:
              example.com/c: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: placecheck.test/rack
  queueName: main
# Step 21: submit j20
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j20
  namespace: default
spec:
  podSets:
  - name: workers
    count: 33
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/c: '1'
            limits:
              example.com/c: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  - name: leader
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/c: '1'
            limits:
              example.com/c: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
# Step 22: submit j21
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j21
  namespace: default
spec:
  podSets:
  - name: workers
    count: 40
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/c: '1'
            limits:
              example.com/c: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: topology.kubernetes.io/zone
  - name: leader
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/c: '0'
            limits:
              example.com/c: '0'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      unconstrained: true
  queueName: main
# Step 23: submit j22
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: j22
  labels:
    kueue.x-k8s.io/queue-name: main
  namespace: default
spec:
  replicatedJobs:
  - name: workers
    replicas: 2
    template:
      spec:
        parallelism: 20
        completions: 20
        completionMode: Indexed
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: placecheck.test/block
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: pause
              resources:
                requests:
                  cpu: '0'
                  example.com/f: '1'
                limits:
                  cpu: '0'
                  example.com/f: '1'
# Step 24: submit j23
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j23
  namespace: default
spec:
  podSets:
  - name: workers
    count: 8
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/d: '2'
            limits:
              example.com/d: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: topology.kubernetes.io/zone
  queueName: main
# Step 25: submit j24
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j24
  namespace: default
spec:
  podSets:
  - name: workers
    count: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/e: '1'
            limits:
              example.com/e: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: placecheck.test/rack
      podsetSliceRequiredTopologyConstraints:
      - topology: placecheck.test/rack
        size: 4
      - topology: kubernetes.io/hostname
        size: 2
  - name: leader
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/e: '2'
            limits:
              example.com/e: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: topology.kubernetes.io/zone
  queueName: main
