name: A job that differs from a refused one only in its affinity, its slices, an init container or a later pod set is tried
system: kueue
covers: [identical-workloads, job, workload]
pods: false
cluster: {levels: {rack: 1, host: 4}, node: {cpu: 3}}
steps:
  - submit: {job: whole, pods: 4, required: rack, slices: {host: 4}}
    expect: {whole: {state: pending, because: room}}
  - submit: {job: by-slices, pods: 4, required: rack, slices: {host: 2}}
    expect: {by-slices: admitted}
  - submit: {job: nowhere, required: rack, affinity: {rack: [r2]}}
    expect: {nowhere: pending}
  - submit: {job: by-affinity, required: rack, affinity: {rack: [r1]}}
    expect: {by-affinity: admitted}
  - submit:
      job: large-start
      required: host
      spec: {initContainers: [{name: setup, image: pause, resources: {requests: {cpu: 4}}}]}
    expect: {large-start: {state: pending, because: room}}
  - submit: {job: by-init-container, required: host}
    expect: {by-init-container: admitted}
  - submit: {workload: long, required: rack, podSets: {x: {}, y: {pods: 20}}}
    expect: {long: {state: pending, because: room}}
  - submit: {workload: by-last-pod-set, required: rack, podSets: {x: {}, y: {pods: 2}}}
    expect: {by-last-pod-set: admitted}
