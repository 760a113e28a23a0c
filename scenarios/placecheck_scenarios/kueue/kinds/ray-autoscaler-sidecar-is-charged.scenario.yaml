name: Ray's autoscaler runs beside the head, and is charged and placed with it
source: https://github.com/kubernetes-sigs/kueue/pull/12405
system: kueue
covers: [raycluster, rayservice, quota, elastic]
needs: {since: v0.19.0}
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 4}
kueue:
  flavors: {plain: {topology: false}}
  queues: {main: {quota: {cpu: 6, memory: 4Gi}}}
steps:
  # By default it requests 500m and 512Mi.
  - submit: {raycluster: lab, elastic: true, autoscaling: true, head: {resources: {cpu: 1}}}
    expect: {lab: {bound: 2}, ClusterQueue/main: {usage: {cpu: 2500m, memory: 512Mi}}}
  - submit:
      rayservice: chat
      elastic: true
      autoscaling: true
      head: {resources: {cpu: 1}}
      manifest: {spec: {rayClusterConfig: {autoscalerOptions: {resources: {requests: {cpu: 250m}}}}}}
    expect: {chat: {bound: 2}, ClusterQueue/main: {usage: {cpu: 4750m, memory: 512Mi}}}
  - resize: {job: chat, to: 2}
    expect: {chat/worker: {count: 2, bound: 2}, ClusterQueue/main: {usage: {cpu: 5750m}}}
  - resize: {job: chat, to: 0}
    expect: {chat: {bound: 1, evicted: false}, ClusterQueue/main: {usage: {cpu: 3750m}}}
