name: A workload may have ten pod sets, and no more
system: kueue
# Run it with --with-feature many-pod-sets, which more than eight pod sets need.
needs: {before: v0.19.0}
pods: false
cluster: {levels: {host: 1}}
steps:
  - submit: {workload: ten, podSets: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}, i: {}, j: {}}}
    expect: {ten: admitted}
  - submit: {workload: eleven, podSets: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}, i: {}, j: {}, k: {}}}
    expect: {eleven: rejected}
