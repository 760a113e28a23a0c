name: A job looks for room in one flavor after another, and starts over when room or the queue's flavors change
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#flavorfungibility
system: kueue
covers: [flavor-choice, retries, implicit, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 2}
  nodes: {r1/a: {labels: {pool: a}}, r2/b: {labels: {pool: b}}, r3/c: {labels: {pool: c}}, r4/d: {labels: {pool: d}}}
kueue:
  flavors: {a: {nodes: {pool: a}}, b: {nodes: {pool: b}}, c: {nodes: {pool: c}}, d: {nodes: {pool: d}}, plain: {topology: false}}
  queues: {main: {flavors: [a, b, c]}}
steps:
  - submit: {job: first, pods: 2, required: rack}
  - submit: {job: second, pods: 2, required: rack}
  - submit: {job: third, pods: 2, required: rack}
    expect: {first: {flavor: a}, second: {flavor: b}, third: {flavor: c}}
  - submit: {job: fourth, pods: 2, required: rack}
    expect: {fourth: {state: pending, because: room}}
  - finish: first
    expect: {fourth: {flavor: a}}
  - submit: {job: fifth, required: rack}
  - editQueue: {main: {flavors: [d, c, b, a]}}
    expect: {fifth: {flavor: d}}
  - finish: second
  - submit: {job: implicit}
    expect: {implicit: {flavor: d, nodes: {d: 1}}}
  - editQueue: {main: {flavors: [d, plain, c, b, a]}}
  - submit: {job: anywhere}
    expect: {anywhere: {flavor: plain, placed: false}}
  - submit: {job: sixth, required: rack}
    expect: {sixth: {flavor: b}}
