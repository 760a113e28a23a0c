# Apply the steps in order, and let the cluster settle after each. Nodes are fake: they need no kubelet.
# Step 0: set up
---
apiVersion: v1
kind: Node
metadata:
  name: m-0
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: r10
    placecheck.test/rack: r10
    kubernetes.io/hostname: m-0
    pool: y
spec: {}
status:
  capacity:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '1'
    example.com/a: '12'
    example.com/b: '8'
    example.com/c: '0'
    example.com/d: '12'
    example.com/e: '7'
    example.com/f: '12'
  allocatable:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '1'
    example.com/a: '12'
    example.com/b: '8'
    example.com/c: '0'
    example.com/d: '12'
    example.com/e: '7'
    example.com/f: '12'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: r1
    placecheck.test/rack: r10
    kubernetes.io/hostname: n2
    pool: x
spec:
  taints:
  - key: busy
    effect: NoSchedule
status:
  capacity:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '4'
    example.com/a: '2'
    example.com/b: '1'
    example.com/c: '4'
    example.com/d: '1'
    example.com/e: '7'
    example.com/f: '12'
  allocatable:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '4'
    example.com/a: '2'
    example.com/b: '1'
    example.com/c: '4'
    example.com/d: '1'
    example.com/e: '7'
    example.com/f: '12'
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
    placecheck.test/block: r10
    placecheck.test/rack: r1
    kubernetes.io/hostname: n6
    pool: x
spec: {}
status:
  capacity:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '6'
    example.com/a: '7'
    example.com/b: '7'
    example.com/c: '2'
    example.com/d: '6'
    example.com/e: '12'
    example.com/f: '4'
  allocatable:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '6'
    example.com/a: '7'
    example.com/b: '7'
    example.com/c: '2'
    example.com/d: '6'
    example.com/e: '12'
    example.com/f: '4'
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
    placecheck.test/block: r10
    placecheck.test/rack: r1
    kubernetes.io/hostname: n4
    pool: x
spec: {}
status:
  capacity:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '7'
    example.com/b: '3'
    example.com/c: '12'
    example.com/d: '3'
    example.com/e: '6'
    example.com/f: '0'
  allocatable:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '7'
    example.com/b: '3'
    example.com/c: '12'
    example.com/d: '3'
    example.com/e: '6'
    example.com/f: '0'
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
    placecheck.test/block: r10
    placecheck.test/rack: r1
    kubernetes.io/hostname: n1
    pool: x
spec: {}
status:
  capacity:
    cpu: '3'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '7'
    example.com/a: '3'
    example.com/b: '4'
    example.com/c: '1'
    example.com/d: '12'
    example.com/e: '5'
    example.com/f: '1'
  allocatable:
    cpu: '3'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '7'
    example.com/a: '3'
    example.com/b: '4'
    example.com/c: '1'
    example.com/d: '12'
    example.com/e: '5'
    example.com/f: '1'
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
    placecheck.test/block: r1
    placecheck.test/rack: r10
    kubernetes.io/hostname: n3
    pool: x
spec: {}
status:
  capacity:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '7'
    example.com/a: '8'
    example.com/b: '1'
    example.com/c: '12'
    example.com/d: '4'
    example.com/e: '5'
    example.com/f: '4'
  allocatable:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '7'
    example.com/a: '8'
    example.com/b: '1'
    example.com/c: '12'
    example.com/d: '4'
    example.com/e: '5'
    example.com/f: '4'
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
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n11
    pool: x
spec: {}
status:
  capacity:
    cpu: '12'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '4'
    example.com/a: '5'
    example.com/b: '2'
    example.com/c: '1'
    example.com/d: '8'
    example.com/e: '1'
    example.com/f: '3'
  allocatable:
    cpu: '12'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '4'
    example.com/a: '5'
    example.com/b: '2'
    example.com/c: '1'
    example.com/d: '8'
    example.com/e: '1'
    example.com/f: '3'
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
  - nodeLabel: placecheck.test/block
  - nodeLabel: placecheck.test/rack
  - nodeLabel: kubernetes.io/hostname
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: tas
spec:
  nodeLabels:
    placecheck.test/node: 'true'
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
    - name: tas
      resources:
      - name: cpu
        nominalQuota: '2'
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
        nominalQuota: '16'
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
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: other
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
    - name: tas
      resources:
      - name: cpu
        nominalQuota: '16'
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
        nominalQuota: '0'
  cohortName: lab
  queueingStrategy: BestEffortFIFO
  preemption:
    withinClusterQueue: Never
    reclaimWithinCohort: Never
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: other
  namespace: default
spec:
  clusterQueue: other
# Step 1: submit j1
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: j1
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
                  kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname
                  kueue.x-k8s.io/podset-group-name: gang
              spec:
                restartPolicy: Never
                containers:
                - name: node
                  image: pause
                  resources:
                    requests:
                      example.com/c: '2'
                    limits:
                      example.com/c: '2'
                tolerations:
                - key: busy
                  operator: Exists
      - name: node
        replicas: 1
        template:
          metadata: {}
          spec:
            template:
              metadata:
                annotations:
                  kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname
                  kueue.x-k8s.io/podset-group-name: gang
              spec:
                restartPolicy: Never
                containers:
                - name: node
                  image: pause
                  resources:
                    requests:
                      example.com/c: '1'
                    limits:
                      example.com/c: '1'
                tolerations:
                - key: busy
                  operator: Exists
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: j1
  labels:
    kueue.x-k8s.io/queue-name: main
  namespace: default
spec:
  runtimeRef:
    apiGroup: trainer.kubeflow.org
    kind: ClusterTrainingRuntime
    name: j1
  trainer:
    numNodes: 14
# Step 2: submit j2
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: j2
  labels:
    kueue.x-k8s.io/queue-name: other
  namespace: default
spec:
  replicatedJobs:
  - name: workers
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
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
                  example.com/d: '2'
                limits:
                  example.com/d: '2'
            tolerations:
            - key: busy
              operator: Exists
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
              kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: pause
              resources:
                requests:
                  example.com/d: '4'
                limits:
                  example.com/d: '4'
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                  - matchExpressions:
                    - key: pool
                      operator: In
                      values:
                      - y
            tolerations:
            - key: busy
              operator: Exists
