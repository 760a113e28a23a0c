name: Plain manifests, with Kueue's objects in v1beta1, need no shorthand at all
system: kueue
covers: [job, topology-tree]
manifests: raw-manifests.yaml
steps:
  - submit: {job: train, pods: 2, required: zone}
    expect: {train: {in: {zone: west}, flavor: linux}}
