name: A job's request counts only the nodes of its flavor
system: kueue+autoscaler
covers: [chain-verdict, job]
cluster: 
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
  nodes: {r1-*: {labels: {pool: gpu}}}
kueue: {flavors: {gpu: {nodes: {pool: gpu}}}}
steps:
  - submit: {job: large, pods: 3}
    expect: {large: reserved}
  - submit: {job: small, pods: 2}
    expect: {small: {in: {rack: r1}}}
