apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - schedulerName: koord-scheduler
    plugins:
      permit:
        enabled:
          - name: Coscheduling
    pluginConfig:
      - name: SchedulingHint
        args:
          maxHintNodes: 1
      - name: Coscheduling
        args:
          enablePreemption: false
          defaultMatchPolicy: once-satisfied
