name: The Workload of a StatefulSet changes its queue and loses its admission gate in one write
source: https://github.com/kubernetes-sigs/kueue/pull/14133
system: kueue
covers: [failed-write, edited-job, statefulset]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
kueue: {queues: {main: {}, other: {}}, gates: {AdmissionGatedBy: true}}
steps:
  - submit:
      statefulset: serve
      replicas: 2
      required: rack
      manifest: {metadata: {annotations: {kueue.x-k8s.io/admission-gated-by: placecheck.test/gate}}}
  - failWrites: {kind: Workload, makes: {metadata: {annotations: {kueue.x-k8s.io/admission-gated-by: null}}}}
  - editJob: {job: serve, queue: other, manifest: {metadata: {annotations: {kueue.x-k8s.io/admission-gated-by: null}}}}
    expect: {serve: {queue: main}}
  - allowWrites: Workload
    expect: {serve: {queue: other, within: rack}}
