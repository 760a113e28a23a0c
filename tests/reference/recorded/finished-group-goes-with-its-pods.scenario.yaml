name: The Workload of a finished pod group goes with the last of its pods
cluster: {levels: {host: 2}, node: {cpu: 1}}
steps:
  - submit: {podgroup: done, roles: {workers: {pods: 2}}}
  - finish: done
  - drain: h1
    expect: {done: finished}
  - drain: h2
