name: A job that is never ready is deactivated once its retries have run out
system: kueue
covers: [pods-ready-timeout, deactivation, job]
pods: false
cluster: {levels: {host: 1}}
kueue: {config: {waitForPodsReady: {timeout: 10s, requeuingStrategy: {backoffBaseSeconds: 1, backoffLimitCount: 1}}}}
steps:
  - submit: {job: stuck}
  - wait: 13
    expect: {stuck: {state: admitted, evicted: PodsReadyTimeout}}
  - wait: 11
    expect: {stuck: {state: pending, evicted: Deactivated}}
