name: A lone pod cannot move, so its assignment stays when its node is tainted
system: kueue
covers: [single-pod, podgroup]
needs: [taint-replacement]
cluster: {levels: {rack: 1, host: 1}}
kueue: {gates: {TASReplaceNodeOnPodTermination: false}}
steps:
  - submit: {pod: solo, required: rack}
  - addNode: r1/r1-h2
  - taint: {r1-h1: "broken:NoSchedule"}
    expect: {solo: {evicted: false, unchanged: true}}
