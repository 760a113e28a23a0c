name: A job with admission gates holds nobody up, and is admitted once the last gate is removed
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/reference/labels-and-annotations.md
system: kueue
covers: [admission-gates, job]
pods: false
cluster: {levels: {host: 2}, node: {cpu: 1}}
kueue: {gates: {AdmissionGatedBy: true}, queues: {main: {strict: true}}}
steps:
  - submit:
      job: gated
      manifest: {metadata: {annotations: {kueue.x-k8s.io/admission-gated-by: "example.com/budget,example.com/data"}}}
  - submit: {job: free}
    expect: {gated: pending, free: admitted}
  - editJob: {job: gated, manifest: {metadata: {annotations: {kueue.x-k8s.io/admission-gated-by: example.com/data}}}}
    expect: {gated: pending}
  - editJob: {job: gated, manifest: {metadata: {annotations: {kueue.x-k8s.io/admission-gated-by: null}}}}
    expect: {gated: admitted}
