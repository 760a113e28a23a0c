name: A resource that is transformed for quota still takes its own room
system: kueue
covers: [excluded-resources, quota, job]
cluster:
  levels: {rack: 1, host: 3}
  node: {example.com/slice: 1}
kueue:
  config: {resources: {transformations: [{input: example.com/slice, strategy: Replace, outputs: {example.com/credit: 5}}]}}
  queues: {main: {quota: {example.com/credit: 10}}}
steps:
  - submit: {job: first, pods: 2, resources: {cpu: 1, example.com/slice: 1}, required: rack}
    expect: {first: {spans: {host: 2}}}
  - submit: {job: second, resources: {cpu: 1, example.com/slice: 1}, required: rack}
    expect: {second: {state: pending, because: quota}}
