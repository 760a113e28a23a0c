name: A StatefulSet that comes back from no replicas is not checked again
cluster: {levels: {host: 2}, node: {cpu: 1}}
kueue:
  checks: {budget: plain, autoscaler: provisioning}
  queues: {main: {checks: budget}, scaled: {checks: autoscaler}}
steps:
  - submit: {statefulset: db, replicas: 1}
  - answerCheck: db
  - submit: {statefulset: cache, replicas: 1, queue: scaled}
  - answerCheck: cache
  - resize: {job: db, to: 0}
  - resize: {job: cache, to: 0}
  - resize: {job: db, to: 1}
  - resize: {job: cache, to: 1}
