apiVersion: batch/v1
kind: Job
metadata:
  generateName: train-
  labels: {kueue.x-k8s.io/queue-name: main}
spec:
  parallelism: 3
  completions: 3
  completionMode: Indexed
  template:
    metadata:
      annotations: {kueue.x-k8s.io/podset-required-topology: example.com/rack}
    spec:
      restartPolicy: Never
      nodeSelector: {pool: tas}
      containers:
        - name: main
          image: pause
          resources:
            requests: {cpu: 1}
