name: A job that waits is tried again when one of its pods is reported as succeeded, and the rest fit
system: kueue
covers: [retries, quota, podgroup]
cluster: {levels: {host: 1}}
kueue: {queues: {main: {quota: {cpu: 2}}}}
steps:
  - submit: {podgroup: group, pods: 3}
    expect: {group: {state: pending, because: quota}}
  - finish: group/main/2
    expect: {group: {count: 2, bound: 2}}
