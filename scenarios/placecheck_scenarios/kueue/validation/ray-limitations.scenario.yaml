name: A Ray cluster is rejected if it could outlast or outgrow its quota, or has a second head
source: https://kueue.sigs.k8s.io/docs/tasks/run/rayjobs/#d-limitations
system: kueue
covers: [validation, rayjob, raycluster]
pods: false
cluster:
  levels: {rack: 1, host: 2}
steps:
  - submit: {rayjob: lasting, manifest: {spec: {shutdownAfterJobFinishes: false}}}
    expect: {lasting: rejected}
  - submit: {rayjob: guest, manifest: {spec: {clusterSelector: {ray.io/cluster: lab}}}}
    expect: {guest: rejected}
  - submit: {raycluster: growing, autoscaling: true}
    expect: {growing: rejected}
  - submit: {raycluster: two-heads, workerGroups: {head: {}}}
    expect: {two-heads: rejected}
