name: The timeout for pods also evicts a job that has lost a ready pod, and a Workload without a job
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/manage/setup_wait_for_pods_ready.md
system: kueue
covers: [pods-ready-timeout, job, workload]
# Before that, there is no limit to a recovery unless one is stated.
needs: {since: v0.18.0}
cluster: {levels: {host: 2}, node: {cpu: 1}}
kueue: {config: {waitForPodsReady: {timeout: 10s}}}
steps:
  - submit: {job: hurt}
  - readyPods: hurt
  - failPods: hurt
  - submit: {workload: bare, podSets: {main: {}}}
  - wait: 11
    expect:
      hurt: {state: pending, evicted: PodsReadyTimeout}
      bare: {state: pending, evicted: PodsReadyTimeout}
