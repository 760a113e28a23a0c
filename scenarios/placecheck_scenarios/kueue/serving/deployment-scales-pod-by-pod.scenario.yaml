name: Each pod of a Deployment is admitted alone, and scaling in gives its quota back
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/deployment.md
system: kueue
covers: [deployment]
cluster: {levels: {rack: 1, host: 4}, node: {cpu: 1}}
kueue: {queues: {main: {quota: {cpu: 3}}}}
steps:
  - submit: {deployment: web, replicas: 2, required: host}
    expect: {web-0: {bound: 1}, web-1: {bound: 1}}
  - resize: {job: web, to: 4}
    expect: {web-0: {unchanged: true}, web-2: {bound: 1}, web-3: {state: pending, because: quota}}
  - submit: {job: train, pods: 2}
    expect: {train: pending}
  - resize: {job: web, to: 1}
    expect: {web-0: {unchanged: true}, train: {bound: 2}}
