name: A LeaderWorkerSet that lacks a pod is rolled by a new image, and then shrinks
cluster:
  levels: {rack: 2, host: 3}
  node: {cpu: 1}
steps:
  - submit: {lws: serve, replicas: 2, size: 3, required: rack, leader: {}, group: true, unmade: [worker/1]}
  - makePods: serve
    expect: {serve-0: {bound: 3, ranks: ordered}, serve-1: {bound: 3, ranks: ordered}}
  - readyPods: serve
  - editJob:
      job: serve
      manifest:
        spec:
          leaderWorkerTemplate:
            workerTemplate:
              spec: {containers: [{name: main, image: newer, resources: {requests: {cpu: "1"}, limits: {cpu: "1"}}}]}
    expect: {serve-1: {unchanged: true, bound: 3, ranks: ordered}}
  - readyPods: serve
    expect: {serve-0: {unchanged: true, bound: 3, ranks: ordered}}
  - resize: {job: serve, to: 1}
    expect: {serve-0: {unchanged: true, bound: 3}}
