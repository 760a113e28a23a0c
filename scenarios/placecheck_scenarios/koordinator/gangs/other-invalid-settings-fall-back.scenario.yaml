name: An invalid mode or match policy falls back to the default, and total-number decides nothing
system: koordinator
covers: [modes]
cluster:
  levels: {host: 2}
  node: {cpu: 1}
steps:
  - submit:
      job: a
      pods: 2
      annotations:
        gang.scheduling.koordinator.sh/mode: Lax
        gang.scheduling.koordinator.sh/match-policy: never
        gang.scheduling.koordinator.sh/total-number: "5"
    expect: {a: {bound: 2}}
  - kill: a/main/0
    expect: {a: {bound: 2}}
