name: A full node does not keep an unconstrained job from spreading over the others
source: https://github.com/kubernetes-sigs/kueue/issues/8168
system: kueue
covers: [unconstrained, least-free-capacity, job]
cluster:
  levels: {host: 3}
  node: {cpu: 1}
  nodes: {h1: {used: {cpu: 1}}}
steps:
  - submit: {job: train, pods: 2, unconstrained: true}
    expect: {train: {nodes: {h2: 1, h3: 1}}}
