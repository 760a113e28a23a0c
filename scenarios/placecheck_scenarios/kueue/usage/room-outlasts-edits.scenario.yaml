name: What is taken on a host stays taken while its node, its flavor and its queue are edited, and the queue is stopped
description: >-
  In older releases, each flavor fills a shared host by itself (https://github.com/kubernetes-sigs/kueue/pull/11210).
system: kueue
needs: [{since: v0.18.0}]
covers: [placed-usage, unmanaged-usage, overlapping-flavors, quota, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 4, used: {cpu: 1}}}
kueue:
  flavors: {first: {}, second: {}}
  queues: {main: {flavors: [first]}, other: {flavors: [second]}}
steps:
  - submit: {job: old, pods: 2, required: host}
  - cordon: a
  - uncordon: a
  - editQueue: {main: {flavors: [second], stop: Hold}}
    expect: {old: {unchanged: true, evicted: false}}
  - submit: {job: new, pods: 4, minPods: 1, required: host, queue: other}
    expect: {new: {count: 1}}
  - editQueue: {main: {stop: null}}
  - submit: {job: next, pods: 2, required: host}
    expect: {next: {state: pending, because: room}}
  - finish: old
    expect: {next: {flavor: second}}
