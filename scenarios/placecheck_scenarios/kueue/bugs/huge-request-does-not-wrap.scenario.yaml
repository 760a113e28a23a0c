name: A request beyond 64 bits does not count as nothing
source: https://github.com/kubernetes-sigs/kueue/pull/14042
system: kueue
needs: [{since: v0.18.6}]
covers: [pod-request, quota, job]
pods: false
cluster: {levels: {rack: 1, host: 1}}
kueue: {queues: {main: {quota: {cpu: 8, memory: 1Ti}}}}
steps:
  - submit: {job: huge, required: rack, resources: {cpu: 1, memory: "18446744073709551616"}}
    expect: {huge: pending}
