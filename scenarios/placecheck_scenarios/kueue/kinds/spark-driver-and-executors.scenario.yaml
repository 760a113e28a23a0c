name: The driver and the executors of a SparkApplication are placed together, and leave together
system: kueue
covers: [spark]
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 2, memory: 4Gi}}
kueue: {gates: {SparkApplicationIntegration: true}}
steps:
  - submit: {spark: pi, executors: 2, resources: {cpu: 1, memory: 3Gi}, required: rack}
    expect: {pi/executor: {within: rack, spans: {host: 2}}, pi: {bound: 3}}
  - submit: {spark: next, executors: 3, resources: {memory: 3Gi}, preferred: rack}
    expect: {next: pending}
  - finish: pi
    expect: {pi: finished, next: {bound: 4}}
