name: Ray's autoscaler runs beside the head, and its new workers wait for quota
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 8}}
kueue:
  flavors: {plain: {topology: false}}
  queues: {main: {quota: {cpu: 6, memory: 4Gi}}}
steps:
  - submit: {raycluster: lab, elastic: true, autoscaling: true}
  - submit: {rayjob: tune, elastic: true, autoscaling: true, submissionMode: HTTPMode}
  - resize: {job: lab, to: 2}
    expect: {lab: {bound: 3}}
  - resize: {job: tune, to: 2}
    expect: {tune: {bound: 3}}
  - kill: tune/worker/0
    expect: {tune: {bound: 3}}
  - resize: {job: tune, to: 3}
    expect: {tune/worker: {bound: 2, gated: 1}}
