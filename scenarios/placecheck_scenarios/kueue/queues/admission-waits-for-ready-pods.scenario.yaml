name: With blockAdmission, a job that fits is admitted only once the pods of the one before it are ready
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/manage/setup_wait_for_pods_ready.md
system: kueue
covers: [blocked-admission, job]
cluster: {levels: {host: 3}, node: {cpu: 1}}
kueue: {config: {waitForPodsReady: {timeout: 10m, blockAdmission: true}}}
steps:
  - submit: {job: first}
  - submit: {job: second}
  - submit: {job: third}
    expect: {first: admitted, second: pending, third: pending}
  - readyPods: first
    expect: {second: admitted, third: pending}
  # One that ends without ever being ready holds nobody up any longer.
  - delete: second
    expect: {third: admitted}
