name: Quota comes back for exactly the pods that are done, in each kind of job that tells
system: kueue
covers: [quota, job, jobset, trainjob, podgroup]
cluster: {levels: {host: 1}}
steps:
  - submit: {jobset: set, jobs: {driver: {}, work: {replicas: 3, pods: 2}}}
    expect: {ClusterQueue/main: {usage: {cpu: 7}}}
  # Only a whole child Job counts.
  - finish: set/work/0
    expect: {ClusterQueue/main: {usage: {cpu: 7}}}
  - finish: set/work/1
    expect: {ClusterQueue/main: {usage: {cpu: 5}}}
  - finish: set/work
    expect: {ClusterQueue/main: {usage: {cpu: 1}}, set: admitted}
  - delete: set
  - submit: {job: job, pods: 3, manifest: {spec: {completions: 4}}}
  # The fourth index takes its place.
  - finish: job/main/0
    expect: {ClusterQueue/main: {usage: {cpu: 3}}}
  - finish: job/main/1
    expect: {ClusterQueue/main: {usage: {cpu: 2}}}
  - finish: job/main/3
    expect: {ClusterQueue/main: {usage: {cpu: 1}}}
  - delete: job
  - submit: {trainjob: train, numNodes: 2, initializers: {dataset: {resources: {cpu: 3}}}}
    expect: {ClusterQueue/main: {usage: {cpu: 5}}}
  - finish: train/dataset-initializer
    expect: {ClusterQueue/main: {usage: {cpu: 2}}}
  - delete: train
  - submit: {podgroup: group, roles: {large: {pods: 3, resources: {cpu: 2}}, small: {pods: 1}}}
  - failPods: group/large/0
    expect: {ClusterQueue/main: {usage: {cpu: 7}}}
  - finish: group/large/1
    expect: {ClusterQueue/main: {usage: {cpu: 5}}}
  - finish: group/large
    expect: {ClusterQueue/main: {usage: {cpu: 1}}, group: admitted}
