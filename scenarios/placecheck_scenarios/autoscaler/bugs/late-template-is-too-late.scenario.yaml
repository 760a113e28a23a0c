name: A request that is seen before its template fails for good
source: https://github.com/kubernetes-sigs/kueue/issues/3957
system: autoscaler
covers: [templates]
cluster: {levels: {host: 1}, node: {cpu: 1}}
steps:
  - submit:
      apiVersion: autoscaling.x-k8s.io/v1
      kind: ProvisioningRequest
      metadata: {name: a}
      spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io, podSets: [{podTemplateRef: {name: late}, count: 1}]}
    expect: {a: {conditions: {Failed: FailedToCreatePods}}}
  - apply: {apiVersion: v1, kind: PodTemplate, metadata: {name: late}, template: {spec: {containers: [{name: main, image: pause}]}}}
  - advance: 300
    heuristic: {a: rejected}
