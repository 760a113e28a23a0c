name: With the timestamp Creation, a job that was evicted for unready pods keeps its place in line
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/manage/setup_wait_for_pods_ready.md
system: kueue
covers: [pods-ready-timeout, queue-order, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config: {waitForPodsReady: {timeout: 10s, requeuingStrategy: {timestamp: Creation, backoffBaseSeconds: 3}}}
  queues: {main: {quota: {cpu: 1}}}
steps:
  - submit: {job: stuck}
  - submit: {job: later}
  - editQueue: {main: {stop: Hold}}
  - wait: 15
    expect: {stuck: pending, later: pending}
  - editQueue: {main: {stop: null}}
    expect: {stuck: admitted, later: pending}
