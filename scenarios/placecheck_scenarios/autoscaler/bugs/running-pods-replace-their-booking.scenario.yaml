name: Once the pods of a request run, they do not count twice
source: https://github.com/kubernetes/autoscaler/issues/9805
system: autoscaler
covers: [booking, request-load]
cluster: {levels: {host: 1}, node: {nvidia.com/gpu: 8}}
steps:
  - submit: {request: a, resources: {nvidia.com/gpu: 4}}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata:
        name: a-0
        annotations:
          autoscaling.x-k8s.io/consume-provisioning-request: a
          autoscaling.x-k8s.io/provisioning-class-name: check-capacity.autoscaling.x-k8s.io
      spec: {nodeName: h1, containers: [{name: main, image: pause, resources: {limits: {nvidia.com/gpu: 4}}}]}
  - submit: {request: b, resources: {nvidia.com/gpu: 4}}
    expect: {b: admitted}
