name: A job that waits for quota borrows it when a queue joins its cohort, or the cohort gains some
system: kueue
covers: [retries, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue: {queues: {main: {quota: {cpu: 0}, cohort: lab}}}
steps:
  - submit: {job: a}
  - submit: {job: b}
  - submit: {job: c}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ClusterQueue
      metadata: {name: lender}
      spec:
        cohortName: lab
        resourceGroups: [{coveredResources: [cpu], flavors: [{name: tas, resources: [{name: cpu, nominalQuota: 1}]}]}]
    expect: {a: admitted, b: pending}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: Cohort
      metadata: {name: lab}
      spec:
        resourceGroups: [{coveredResources: [cpu], flavors: [{name: tas, resources: [{name: cpu, nominalQuota: 1}]}]}]
    expect: {b: admitted, c: pending}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: Cohort
      metadata: {name: lab}
      spec:
        resourceGroups: [{coveredResources: [cpu], flavors: [{name: tas, resources: [{name: cpu, nominalQuota: 2}]}]}]
    expect: {c: admitted}
