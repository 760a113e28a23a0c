name: A job that was evicted for unready pods is admitted again when its backoff ends
system: kueue
covers: [retries, pods-ready-timeout, job]
pods: false
cluster: {levels: {host: 1}}
kueue: {config: {waitForPodsReady: {timeout: 10s, requeuingStrategy: {backoffBaseSeconds: 3}}}}
steps:
  - submit: {job: stuck}
  - wait: 15
    expect: {stuck: {state: admitted, evicted: true}}
