name: A RayJob pays for its submitter as a pod, as a container of the head, or not at all
source: https://github.com/kubernetes-sigs/kueue/pull/12454
system: kueue
covers: [rayjob, quota]
needs: {since: v0.18.6}
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 4}
steps:
  # Without a template of its own, the submitter requests 500m.
  - submit: {rayjob: pod, head: {resources: {cpu: 1}}, manifest: {spec: {submitterPodTemplate: null}}}
    expect: {pod/submitter: {count: 1, bound: 1}, ClusterQueue/main: {usage: {cpu: 2500m}}}
  - submit: {rayjob: sidecar, head: {resources: {cpu: 1}}, submissionMode: SidecarMode}
    expect: {sidecar: {count: 2, bound: 2}, ClusterQueue/main: {usage: {cpu: 5}}}
  - submit: {rayjob: http, head: {resources: {cpu: 1}}, submissionMode: HTTPMode}
    expect: {http: {count: 2, bound: 2}, ClusterQueue/main: {usage: {cpu: 7}}}
  - finish: pod/submitter
    expect: {pod: {state: finished, conditions: {Finished: Succeeded}}, ClusterQueue/main: {usage: {cpu: 4500m}}}
