name: Only the text "true" switches retries off
system: autoscaler
covers: [no-retry]
cluster: {levels: {host: 1}, node: {cpu: 1}}
steps:
  - submit: {request: a, pods: 2, parameters: {noRetry: "True"}}
    heuristic: {a: {conditions: {Provisioned: false, Failed: null}}}
