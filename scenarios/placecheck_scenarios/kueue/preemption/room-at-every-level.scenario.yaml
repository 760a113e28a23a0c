name: A job frees a host, a rack or a block, and takes only victims in the domain that it gets
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#targets
system: kueue
covers: [preemption, required, slices, job]
pods: false
cluster: {levels: {block: 2, rack: 2, host: 1}, node: {cpu: 2, pods: 2}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: p1, priority: 1, nodeSelector: {host: b1-r1-h1}}
  - submit: {job: p7, priority: 7, nodeSelector: {host: b1-r1-h1}}
  - submit: {job: p2, priority: 2, nodeSelector: {host: b2-r1-h1}}
  - submit: {job: p3, priority: 3, nodeSelector: {host: b2-r1-h1}}
  - submit: {job: p4, pods: 2, priority: 4, nodeSelector: {host: b1-r2-h1}}
  - submit: {job: p5, pods: 2, priority: 5, nodeSelector: {host: b2-r2-h1}}
  - submit: {job: host, pods: 2, required: host, priority: 9}
    expect: {host: {nodes: {b2-r1-h1: 2}}, p1: {evicted: false}, p2: {evicted: Preempted}, p3: {evicted: Preempted}}
  - submit: {job: sliced, pods: 4, required: block, slices: {rack: 2}, priority: 6}
    expect: {sliced: pending, p1: {evicted: false}, p4: {evicted: false}, p5: {evicted: false}}
  - submit: {job: block, pods: 3, required: block, priority: 6}
    expect: {block: {in: {block: b1}}, p1: {evicted: Preempted}, p4: {evicted: Preempted}, p5: {evicted: false}}
  - submit: {job: rack, pods: 4, minPods: 1, required: rack, priority: 6}
    expect: {rack: {nodes: {b2-r2-h1: 2}}, p5: {evicted: Preempted}, p7: {evicted: false}, block: {evicted: false}}
