name: A workload may have eighteen pod sets
system: kueue
covers: [several-pod-sets, workload]
pods: false
cluster:
  levels: {rack: 2, host: 3}
  node: {cpu: 3}
steps:
  - submit:
      workload: wide
      required: host
      podSets: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}, i: {}, j: {}, k: {}, l: {}, m: {}, n: {}, o: {}, p: {}, q: {}, r: {}}
    expect: {wide: {shares: {host: [3, 3, 3, 3, 3, 3]}}}
