name: A RayJob that KubeRay finds invalid holds no quota
source: https://github.com/kubernetes-sigs/kueue/pull/13415
system: kueue
covers: [rayjob, quota]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 2}
steps:
  # Kueue's webhook accepts it. KubeRay makes no pods for it, and says ValidationFailed.
  - submit: {rayjob: broken, manifest: {spec: {activeDeadlineSeconds: 0}}}
    expect: {broken: pending, ClusterQueue/main: {usage: {cpu: 0}}}
  - submit: {job: next, pods: 2}
    expect: {next: {bound: 2}, broken: pending}
