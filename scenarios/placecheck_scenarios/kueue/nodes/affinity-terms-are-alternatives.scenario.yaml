name: A node needs to match only one affinity term, by its labels or by its name
system: kueue
covers: [node-filters, job]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {labels: {generation: 3}}, r1/b: {labels: {generation: 10}}, r1/c: {}}
steps:
  - submit:
      job: train
      pods: 2
      required: rack
      spec:
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
                - matchExpressions: [{key: generation, operator: Gt, values: ["4"]}]
                - matchFields: [{key: metadata.name, operator: In, values: [c]}]
    expect: {train: {nodes: {b: 1, c: 1}}}
