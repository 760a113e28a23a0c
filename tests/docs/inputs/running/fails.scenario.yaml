name: The second node is chosen
cluster: {levels: {host: 2}}
steps:
  - submit: {job: a, required: host}
    expect: {a: {nodes: {h2: 1}}}
