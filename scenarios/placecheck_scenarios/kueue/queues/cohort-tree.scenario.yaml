name: A queue borrows from a cohort further up, within the limit of the cohort between
system: kueue
covers: [quota, mpijob]
cluster: {levels: {rack: 1, host: 2}}
kueue:
  cohorts: {company: {quota: {cpu: 8}}, team: {parent: company, borrow: {cpu: 3}}}
  queues: {main: {cohort: team, quota: {cpu: 1}}}
steps:
  - submit: {mpijob: five, workers: 4, runLauncherAsWorker: true, required: host}
    expect: {five: {state: pending, because: quota}}
  - submit: {mpijob: four, workers: 3, runLauncherAsWorker: true, required: host}
    expect: {four: admitted}
