name: A flavor is passed over for a hard taint, or for a label of its own that a pod set contradicts
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/resource_flavor.md
system: kueue
covers: [flavor-choice, job, workload]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors:
    draining: {topology: false, taints: "drain:NoExecute"}
    reserved: {topology: false, taints: "team=red:NoSchedule"}
    arm: {topology: false, nodes: {arch: arm}, taints: "slow:PreferNoSchedule"}
    x86: {topology: false, nodes: {arch: x86, disk: ssd}, taints: "spot:NoSchedule", tolerations: spot}
steps:
  - submit:
      workload: sets
      podSets:
        plain: {}
        drains: {tolerations: drain}
        red: {tolerations: team=red}
        blue: {tolerations: team=blue}
        selects: {nodeSelector: {arch: x86}}
        other-label: {nodeSelector: {disk: hdd}}
        affine: {affinity: {arch: [x86, risc], colour: [green]}}
        other-affinity: {affinity: {colour: [green]}}
    expect:
      sets/plain: {flavor: arm}
      sets/drains: {flavor: draining}
      sets/red: {flavor: reserved}
      sets/blue: {flavor: arm}
      sets/selects: {flavor: x86}
      sets/other-label: {flavor: arm}
      sets/affine: {flavor: x86}
      sets/other-affinity: {flavor: arm}
  - submit:
      job: either
      spec:
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
                - matchExpressions: [{key: arch, operator: In, values: [x86]}]
                - matchExpressions: [{key: colour, operator: Exists}]
    expect: {either: {flavor: arm}}
  - submit: {job: neither, nodeSelector: {arch: x86, disk: hdd}}
    expect: {neither: {state: pending, because: flavor}}
