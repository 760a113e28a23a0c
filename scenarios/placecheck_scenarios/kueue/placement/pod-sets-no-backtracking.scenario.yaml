name: A launcher can take the room that the workers need, and Kueue does not go back
system: kueue
covers: [several-pod-sets, mpijob]
cluster:
  levels: [rack, host]
  nodes: {ra/a1: {cpu: 2}, ra/a2: {cpu: 2}, rb/b1: {cpu: 3}}
steps:
  - submit:
      {mpijob: pi, workers: 2, resources: {cpu: 2}, required: rack, launcher: {resources: {cpu: 1}, unconstrained: true}}
    heuristic: {pi: {state: pending, because: room}}
