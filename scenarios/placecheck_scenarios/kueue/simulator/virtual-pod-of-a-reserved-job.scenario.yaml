name: A job that only holds quota has its virtual pod, and loses it with that quota
source: https://github.com/kubernetes-sigs/kueue/pull/15720
system: kueue
covers: [virtual-pods, job]
needs: [virtual-pods]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
  checks: {approval: plain}
  queues: {main: {checks: approval}}
steps:
  - submit: {job: first, required: host, hostPort: 8080}
    expect: {first: reserved}
  - submit: {job: second, required: host, hostPort: 8080}
    expect: {second: {state: pending, because: room}}
  - answerCheck: {job: first, state: Rejected}
    expect: {second: reserved}
