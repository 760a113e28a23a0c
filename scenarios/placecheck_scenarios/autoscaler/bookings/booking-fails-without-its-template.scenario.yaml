name: A booked request whose template is deleted fails, and frees its room
system: autoscaler
covers: [templates]
cluster: {levels: {host: 1}, node: {cpu: 1}}
steps:
  - submit: {request: a}
  - remove: PodTemplate/a-main
    expect: {a: {conditions: {Failed: FailedToBookCapacity}}}
  - submit: {request: b}
    expect: {b: admitted}
