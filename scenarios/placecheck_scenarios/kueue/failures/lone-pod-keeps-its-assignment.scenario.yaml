name: A lone pod cannot move, so its assignment stays when its node is tainted
system: kueue
covers: [single-pod, podgroup]
needs: [taint-replacement]
cluster: {levels: {rack: 1, host: 2}}
kueue: {gates: {TASReplaceNodeOnPodTermination: false}}
steps:
  - submit: {pod: solo, required: rack}
  - taint: {r1-h1: "broken:NoSchedule"}
    expect: {solo: {evicted: false, unchanged: true}}
