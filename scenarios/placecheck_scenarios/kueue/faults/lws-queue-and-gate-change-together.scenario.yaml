name: The Workload of a LeaderWorkerSet changes its queue and loses its admission gate in one write
source: https://github.com/kubernetes-sigs/kueue/pull/14143
system: kueue
covers: [failed-write, edited-job, lws]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
kueue: {queues: {main: {}, other: {}}, gates: {AdmissionGatedBy: true}}
steps:
  - submit:
      lws: serve
      size: 2
      required: rack
      manifest: {metadata: {annotations: {kueue.x-k8s.io/admission-gated-by: placecheck.test/gate}}}
  - failWrites: {kind: Workload, makes: {metadata: {annotations: {kueue.x-k8s.io/admission-gated-by: null}}}}
  - editJob: {job: serve, queue: other, manifest: {metadata: {annotations: {kueue.x-k8s.io/admission-gated-by: null}}}}
    expect: {serve-0: {queue: main}}
  - allowWrites: Workload
    expect: {serve-0: {queue: other, within: rack}}
