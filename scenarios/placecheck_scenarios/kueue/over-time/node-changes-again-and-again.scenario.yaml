name: Each change to a node that has been used counts for the next job, and so does undoing it
system: kueue
covers: [leaf-room, unusable-nodes, node-filters, flavor-membership, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 4, labels: {disk: ssd}}, r2/b: {cpu: 4}, r3/spare: {cpu: 100}}
steps:
  # Each job that has a choice would rather have the small node than `spare`.
  - submit: {job: first, required: host, nodeSelector: {host: a}}
    expect: {first: {nodes: {a: 1}}}
  - taint: {a: "repair=soon:NoSchedule"}
  - submit: {job: shut-out, required: host, affinity: {host: [a, spare]}}
    expect: {shut-out: {nodes: {spare: 1}}}
  - apply:
      apiVersion: v1
      kind: Node
      metadata: {name: a, labels: {kubernetes.io/hostname: a, placecheck.test/rack: r1, placecheck.test/node: "true", disk: ssd}}
      spec: {taints: [{key: repair, value: done, effect: NoSchedule}]}
      status:
        allocatable: &room {cpu: "4", memory: 256Gi, pods: "110"}
        capacity: *room
        conditions: [{type: Ready, status: "True"}]
  - submit: {job: tolerant, required: host, nodeSelector: {host: a}, tolerations: repair=done}
    expect: {tolerant: {nodes: {a: 1}}}
  - editNode: {b: {labels: {disk: ssd}}}
  - submit: {job: on-ssd, required: host, nodeSelector: {disk: ssd}}
    expect: {on-ssd: {nodes: {b: 1}}}
  - editNode: {b: {labels: {disk: null}}}
  - submit: {job: no-ssd, required: host, nodeSelector: {disk: ssd}}
    expect: {no-ssd: {state: pending, because: room}}
  - delete: no-ssd
  - delete: on-ssd
  - editNode: {b: {pods: 1}}
  - submit: {job: two-slots, pods: 2, required: host, affinity: &b {host: [b, spare]}}
    expect: {two-slots: {nodes: {spare: 2}}}
  - cordon: b
  - submit: {job: cordoned, required: host, affinity: *b}
    expect: {cordoned: {nodes: {spare: 1}}}
  - editNode: {b: {cpu: 8, pods: 110}}
  - uncordon: b
  - submit: {job: grown, pods: 8, required: host, nodeSelector: {host: b}}
    expect: {grown: {nodes: {b: 8}}}
  - delete: grown
  - failNode: b
  - submit: {job: unready, required: host, affinity: *b, tolerations: node.kubernetes.io/not-ready}
    expect: {unready: {nodes: {spare: 1}}}
  - recoverNode: b
  - removeNode: b
  - submit: {job: gone, required: host, affinity: *b}
    expect: {gone: {nodes: {spare: 1}}}
  - addNode: {r4/b: {cpu: 2}}
  - submit: {job: too-large, pods: 3, required: host, affinity: *b}
    expect: {too-large: {nodes: {spare: 3}}}
  - submit: {job: back, pods: 2, required: rack, nodeSelector: {rack: r4}}
    expect: {back: {nodes: {b: 2}}}
