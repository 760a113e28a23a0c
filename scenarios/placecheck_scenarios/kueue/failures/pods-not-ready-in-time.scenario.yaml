name: A job whose pods do not turn ready in time is evicted, and its room goes to the next
system: kueue
covers: [pods-ready-timeout, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
kueue: {config: {waitForPodsReady: {timeout: 10s}}}
steps:
  - submit: {job: stuck, required: rack}
  - wait: 11
    expect: {stuck: {state: pending, evicted: PodsReadyTimeout}}
  - submit: {job: next, required: rack}
    expect: {next: admitted}
