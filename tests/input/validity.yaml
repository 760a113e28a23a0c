# For each kind, an object that a cluster takes, and changes to it. A change under `refused` comes after a part of
# what placecheck says of it. test_validity.py holds them all against a real API server and Kueue's webhooks.
ClusterQueue:
  object:
    apiVersion: kueue.x-k8s.io/v1beta2
    spec:
      resourceGroups: [&cpu {coveredResources: [cpu], flavors: [{name: a, resources: [{name: cpu, nominalQuota: 4}]}]}]
  taken:
    - spec: {resourceGroups: null}
    - spec: {cohortName: all, resourceGroups: &borrows [{coveredResources: [cpu], flavors: [{name: a, resources: [{name: cpu, nominalQuota: 4, borrowingLimit: 0}]}]}]}
    - {apiVersion: kueue.x-k8s.io/v1beta1, spec: {cohort: all, resourceGroups: *borrows}}
    - spec: {cohortName: all, resourceGroups: &lends [{coveredResources: [cpu], flavors: [{name: a, resources: [{name: cpu, nominalQuota: 4, lendingLimit: 4000m}]}]}]}
    - spec: {preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority}}}
    - spec: {preemption: {borrowWithinCohort: {policy: Never}}}
    - spec: {flavorFungibility: {whenCanBorrow: TryNextFlavor, preference: BorrowingOverPreemption}}
    - {apiVersion: kueue.x-k8s.io/v1beta1, spec: {flavorFungibility: {whenCanBorrow: Borrow, whenCanPreempt: Preempt}}}
    - {apiVersion: kueue.x-k8s.io/v1beta1, spec: {admissionChecks: [one]}}
    - spec: {admissionChecksStrategy: {admissionChecks: [{name: one, onFlavors: [a]}]}}
    - spec: {fairSharing: {weight: 0}}
    - spec: {fairSharing: {weight: 0.5}}
    - spec: {resourceGroups: &fraction [{coveredResources: [cpu], flavors: [{name: a, resources: [{name: cpu, nominalQuota: 1.5}]}]}]}
    - spec: {fairSharing: {weight: 2n}}
    - spec: {namespaceSelector: {matchExpressions: [{key: team, operator: Exists}]}}
  refused:
    - [a borrowingLimit needs a cohort, spec: {resourceGroups: *borrows}]
    - [a lendingLimit needs a cohort, spec: {resourceGroups: *lends}]
    - [above its nominalQuota, spec: {cohortName: all, resourceGroups: &lends-more [{coveredResources: [cpu], flavors: [{name: a, resources: [{name: cpu, nominalQuota: 4, lendingLimit: 5}]}]}]}]
    - [in their order, spec: {resourceGroups: [{coveredResources: [cpu, memory], flavors: [{name: a, resources: [{name: memory, nominalQuota: 1}, {name: cpu, nominalQuota: 1}]}]}]}]
    - [in their order, spec: {resourceGroups: [{coveredResources: [cpu, memory], flavors: [{name: a, resources: [{name: cpu, nominalQuota: 1}]}]}]}]
    - [the flavor 'a' is there twice, spec: {resourceGroups: [*cpu, {coveredResources: [memory], flavors: [{name: a, resources: [{name: memory, nominalQuota: 1}]}]}]}]
    - [the resource 'cpu' is there twice, spec: {resourceGroups: [*cpu, {coveredResources: [cpu], flavors: [{name: b, resources: [{name: cpu, nominalQuota: 1}]}]}]}]
    - ["flavors: takes 1 to 64", spec: {resourceGroups: [{coveredResources: [cpu], flavors: []}]}]
    - [is not a valid key, spec: {resourceGroups: [{coveredResources: [a b], flavors: [{name: a, resources: [{name: a b, nominalQuota: 1}]}]}]}]
    - ["'A' is not a valid name", spec: {resourceGroups: [{coveredResources: [cpu], flavors: [{name: A, resources: [{name: cpu, nominalQuota: 1}]}]}]}]
    - [nominalQuota, spec: {resourceGroups: [{coveredResources: [cpu], flavors: [{name: a, resources: [{name: cpu, nominalQuota: -1}]}]}]}]
    - [needs reclaimWithinCohort, spec: {preemption: {borrowWithinCohort: {policy: LowerPriority}}}]
    - [a preference needs, spec: {flavorFungibility: {preference: BorrowingOverPreemption}}]
    - [a preference needs, spec: {flavorFungibility: {whenCanBorrow: TryNextFlavor, whenCanPreempt: MayStopSearch, preference: BorrowingOverPreemption}}]
    - [MayStopSearch for Borrow, spec: {flavorFungibility: {whenCanBorrow: Borrow}}]
    - [MayStopSearch for Preempt, spec: {flavorFungibility: {whenCanPreempt: Preempt}}]
    - [spec.cohortName, spec: {cohortName: All}]
    - [spec.cohortName, spec: {cohortName: ""}]
    - ["only v1beta1 has it; did you mean cohortName?", spec: {cohort: all}]
    - ["only v1beta1 has it", spec: {admissionChecks: [one]}]
    - ["only v1beta2 has it", {apiVersion: kueue.x-k8s.io/v1beta1, spec: {cohortName: all}}]
    - [spec.brandNew, spec: {brandNew: 1}]
    - [has no flavor 'b', spec: {admissionChecksStrategy: {admissionChecks: [{name: one, onFlavors: [b]}]}}]
    - [the check 'one' is there twice, spec: {admissionChecksStrategy: {admissionChecks: [{name: one}, {name: one}]}}]
    - ["admissionChecks: takes 1 to 64", spec: {admissionChecksStrategy: {admissionChecks: []}}]
    - [admissionMode, spec: {admissionScope: {}}]
    - [fairSharing.weight, spec: {fairSharing: {weight: 1n}}]
    - [needs values, spec: {namespaceSelector: {matchExpressions: [{key: team, operator: In}]}}]
    - [only a node selector compares, spec: {namespaceSelector: {matchExpressions: [{key: team, operator: Gt, values: ["1"]}]}}]
    - [metadata.name, metadata: {name: Team_A}]

Cohort:
  object: {apiVersion: kueue.x-k8s.io/v1beta2, spec: {}}
  taken:
    - spec: {parentName: all, resourceGroups: *lends-more}
  refused:
    - [a borrowingLimit needs a cohort, spec: {resourceGroups: *borrows}]
    - [put 1.5 in quotes, spec: {resourceGroups: *fraction}]
    - [spec.parentName, spec: {parentName: All}]

LocalQueue:
  object: {apiVersion: kueue.x-k8s.io/v1beta2, spec: {clusterQueue: a}}
  taken:
    - spec: {stopPolicy: Hold, fairSharing: {weight: "0.5"}}
  refused:
    - [put 0.5 in quotes, spec: {fairSharing: {weight: 0.5}}]
    - [spec.clusterQueue, spec: {clusterQueue: A}]
    - [metadata.namespace, metadata: {namespace: a.b}]

ResourceFlavor:
  object: {apiVersion: kueue.x-k8s.io/v1beta2, spec: {}}
  taken:
    - spec: {topologyName: racks, nodeLabels: {pool: ""}}
    - spec: {tolerations: [{key: spot, value: a b}]}
    - spec: {nodeTaints: [{key: spot, effect: NoSchedule}, {key: spot, effect: NoExecute}]}
    - spec: {tolerations: [{operator: Exists}, {key: spot, effect: NoExecute, tolerationSeconds: 1}]}
    - spec: {nodeLabels: {a: x, b: x, c: x, d: x, e: x, f: x, g: x, h: x}}
  refused:
    - [at least one of nodeLabels, spec: {topologyName: racks}]
    - [takes 0 to 8, spec: {nodeLabels: {a: x, b: x, c: x, d: x, e: x, f: x, g: x, h: x, i: x}}]
    - [is not a valid value, spec: {nodeLabels: {gpu: NVIDIA H100}}]
    - [is there twice, spec: {nodeTaints: [{key: spot, effect: NoSchedule}, {key: spot, value: b, effect: NoSchedule}]}]
    - [has no value, spec: {tolerations: [{key: spot, operator: Exists, value: b}]}]
    - [needs the operator Exists, spec: {tolerations: [{value: b}]}]
    - [only Equal and Exists, spec: {tolerations: [{key: spot, operator: Gt, value: "1"}]}]
    - [needs the effect NoExecute, spec: {tolerations: [{key: spot, effect: NoSchedule, tolerationSeconds: 1}]}]

Topology:
  object: {apiVersion: kueue.x-k8s.io/v1beta2, spec: {levels: [{nodeLabel: example.com/rack}]}}
  refused:
    - [is not a valid key, spec: {levels: [{nodeLabel: a rack}]}]
    - [can only be the last, spec: {levels: [{nodeLabel: kubernetes.io/hostname}, {nodeLabel: rack}]}]

AdmissionCheck:
  object: {apiVersion: kueue.x-k8s.io/v1beta2, spec: {controllerName: example.com/check}}
  refused:
    - [parameters.apiGroup, spec: {parameters: {kind: Thing, name: a}}]

Workload:
  object:
    apiVersion: kueue.x-k8s.io/v1beta2
    spec: {queueName: main, podSets: [&set {name: a, count: 1, template: {spec: {containers: [{name: main}]}}}]}
  taken:
    - spec: {priority: 1, priorityClassRef: &class {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: high}}
  refused:
    - [a name of its own, spec: {podSets: [*set, *set]}]
    - [of small letters, spec: {podSets: [{<<: *set, name: A}]}]
    - [queueName, spec: {queueName: Main}]
    - [maximumExecutionTimeSeconds, spec: {maximumExecutionTimeSeconds: 0}]
    - [is required with a priority class, spec: {priorityClassRef: *class}]

PriorityClass:
  object: {apiVersion: scheduling.k8s.io/v1, value: 1000000000}
  refused:
    - [may be above, value: 1000000001]

Job:
  object:
    apiVersion: batch/v1
    metadata: {labels: {kueue.x-k8s.io/queue-name: main}}
    spec: {template: {spec: {restartPolicy: Never, containers: [&main {name: main, image: pause}]}}}
  taken:
    - metadata: {name: a.b}
    - spec: {completionMode: Indexed}
    - metadata: {annotations: {Example.com/Note: any text}}
  refused:
    - [metadata.name, metadata: {name: Train_1}]
    - [at most 63 characters, metadata: {name: a123456789a123456789a123456789a123456789a123456789a123456789abcd}]
    - [invalid hostname, {metadata: {name: a.b}, spec: {completionMode: Indexed}}]
    - [needs spec.completions, spec: {completionMode: Indexed, parallelism: 2}]
    - [at most 100000 pods, spec: {completionMode: Indexed, parallelism: 100001, completions: 100001}]
    - [is not a valid value, metadata: {labels: {team: a/b}}]
    - [max-exec-time-seconds, metadata: {labels: {kueue.x-k8s.io/max-exec-time-seconds: "0"}}]
    - [is not a valid key, spec: {template: {metadata: {annotations: {a b: c}}}}]
    - ["spec.tolerations: there is no such field here; it belongs in the spec of a pod", spec: {tolerations: [{operator: Exists}]}]
    - [it belongs in a container, spec: {resources: {requests: {cpu: 1}}}]
    - [it belongs in the spec of a job, parallelism: 2]
    - [it belongs in the spec of a pod, spec: {template: {nodeSelector: {pool: tas}}}]
    - [it belongs under metadata, spec: {template: {annotations: {kueue.x-k8s.io/podset-required-topology: rack}}}]
    - [one level further in, metadata: {kueue.x-k8s.io/priority-class: high}]
    - [one level further in, spec: {template: {metadata: {kueue.x-k8s.io/podset-required-topology: rack}}}]
    - [Never or OnFailure, spec: {template: {spec: {restartPolicy: null}}}]

# Changes to the spec of that Job's pods.
pods:
  taken:
    - containers: [{<<: *main, resources: {limits: {example.com/gpu: 1}}}]
    - containers: [{<<: *main, resources: {requests: {cpu: 500m, ephemeral-storage: 1Gi}, limits: {cpu: 1}}}]
    - containers: [{<<: *main, ports: [{containerPort: 1, hostPort: 80}, {containerPort: 2, hostPort: 80, protocol: UDP}]}]
    - {hostNetwork: true, containers: [{<<: *main, ports: [{containerPort: 80}]}]}
    - {volumes: [{name: data, emptyDir: {}}], containers: [{<<: *main, volumeMounts: [{name: data, mountPath: /d}]}]}
    - containers: [{<<: *main, resources: {requests: {cpu: 0.5}}}]
    - tolerations: [{operator: Exists}]
    - affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}]}}}
  refused:
    - [a pod needs a container, containers: []]
    - [it belongs in the spec of a job, parallelism: 2]
    - [it belongs under affinity, nodeAffinity: {}]
    - [it belongs in the spec of a pod, containers: [{<<: *main, nodeSelector: {pool: tas}}]]
    - [under a container's resources, containers: [{<<: *main, limits: {cpu: 1}}]]
    - [unknown field 'cpu', containers: [{<<: *main, resources: {cpu: 1}}]]
    - [unknown field 'nodeSelectorTerms', affinity: {nodeAffinity: {nodeSelectorTerms: []}}]
    - [is above its limit, containers: [{<<: *main, resources: {requests: {cpu: 2}, limits: {cpu: 1}}}]]
    - [must equal its limit, containers: [{<<: *main, resources: {requests: {example.com/gpu: 1}, limits: {example.com/gpu: 2}}}]]
    - [without a limit, containers: [{<<: *main, resources: {requests: {example.com/gpu: 1}}}]]
    - [whole numbers, containers: [{<<: *main, resources: {limits: {example.com/gpu: 500m}}}]]
    - [needs a prefix, containers: [{<<: *main, resources: {requests: {gpu: 1}}}]]
    - [is there twice, containers: [{<<: *main, ports: [{containerPort: 1, hostPort: 80}, {containerPort: 2, hostPort: 80}]}]]
    - [must equal containerPort, {hostNetwork: true, containers: [{<<: *main, ports: [{containerPort: 1, hostPort: 80}]}]}]
    - [the container 'main' is there twice, containers: [*main, *main]]
    - ["image: this field is required", containers: [{name: main}]]
    - [put it in quotes, containers: [{<<: *main, env: [{name: RANK, value: 1}]}]]
    - [there is no volume, containers: [{<<: *main, volumeMounts: [{name: data, mountPath: /d}]}]]
    - [has no value, tolerations: [{key: spot, operator: Exists, value: any}]]
    - [is not a valid value, tolerations: [{key: spot, value: a b}]]
    - [is not a valid value, nodeSelector: {gpu: NVIDIA H100}]
    - [at least one of nodeSelectorTerms, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: []}}}]
    - [takes no values, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists, values: [b]}]}]}}}]
    - [is not a valid value, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In, values: [b c]}]}]}}}]
    - [only metadata.name, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a, b]}]}]}}}]
    - [from 1 to 100, affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 0, preference: {}}]}}]
