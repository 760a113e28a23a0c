apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: pi
  namespace: default
  labels: {kueue.x-k8s.io/queue-name: default}
spec:
  runLauncherAsWorker: true
  slotsPerWorker: 1
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers: [{name: launcher, image: pi, resources: {limits: {cpu: 1, memory: 1Gi}}}]
    Worker:
      replicas: 2
      template:
        spec:
          containers: [{name: worker, image: pi, resources: {limits: {cpu: 1, memory: 1Gi}}}]
