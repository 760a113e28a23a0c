name: A pod that needs a new node is not starved by a backlog
system: autoscaler
covers: [turns]
cluster: {levels: {host: 1}, node: {cpu: 4}}
steps:
  - startPod: {pod: p, resources: {cpu: 8}}
  - submit: {backlog: b, requests: 35}
    expect: {b: {winners: 4}}
