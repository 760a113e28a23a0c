name: A request gets room, and the next one finds it booked
system: SYSTEM
cluster:
  levels: {host: 2}  # The nodes h1 and h2.
  node: {cpu: 1}
steps:
  - submit: {request: first, pods: 2}
    expect:  # What every correct build does.
      first: admitted
  - submit: {request: second, pods: 1}
    expect:
      second: pending
