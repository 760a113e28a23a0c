name: A LeaderWorkerSet whose leader and workers ask for different levels cannot group them
system: kueue
covers: [validation, lws]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {lws: serve, size: 3, required: rack, group: true, leader: {preferred: rack}}
    expect: {serve: rejected}
