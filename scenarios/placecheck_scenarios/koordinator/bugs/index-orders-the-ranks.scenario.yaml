name: Pods whose indexes interleave their names get their nodes by index
system: koordinator
covers: [planned-ranks]
cluster:
  levels: {block: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit:
      - &pod
        apiVersion: v1
        kind: Pod
        metadata:
          name: a
          annotations: &gang
            gang.scheduling.koordinator.sh/name: g
            gang.scheduling.koordinator.sh/min-available: "4"
            gang.scheduling.koordinator.sh/network-topology-spec: '{"gatherStrategy": [{"layer": "block", "strategy": "PreferGather"}]}'
            gang.scheduling.koordinator.sh/network-topology-index: "0"
        spec: {schedulerName: koord-scheduler, containers: [{name: main, image: pause, resources: {requests: {cpu: 1}}}]}
      - {<<: *pod, metadata: {name: b, annotations: {<<: *gang, gang.scheduling.koordinator.sh/network-topology-index: "2"}}}
      - {<<: *pod, metadata: {name: c, annotations: {<<: *gang, gang.scheduling.koordinator.sh/network-topology-index: "1"}}}
      - {<<: *pod, metadata: {name: d, annotations: {<<: *gang, gang.scheduling.koordinator.sh/network-topology-index: "3"}}}
    expect: {g: {ranks: ordered}}
