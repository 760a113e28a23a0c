name: A job with a pod set that requests nothing is not admitted without a place for it
source: https://github.com/kubernetes-sigs/kueue/issues/12055
system: kueue
covers: [one-flavor, mpijob]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {mpijob: pi, workers: 2, required: rack, launcher: {resources: {}}}
    expect: {pi/launcher: {state: [pending, admitted], placed: true}}
    heuristic: {pi: {state: pending, because: flavor}}
