name: An elastic job is admitted once its admission gate is removed
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/reference/labels-and-annotations.md
system: kueue
covers: [admission-gates, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  gates: {AdmissionGatedBy: true, ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}
steps:
  - submit:
      job: gated
      elastic: true
      unconstrained: true
      manifest: {metadata: {annotations: {kueue.x-k8s.io/admission-gated-by: example.com/budget}}}
    expect: {gated: pending}
  - editJob: {job: gated, manifest: {metadata: {annotations: {kueue.x-k8s.io/admission-gated-by: null}}}}
    expect: {gated: admitted}
