name: Each pod set gets the level that it asks for
system: kueue
covers: [several-pod-sets, jobset]
cluster:
  levels: {block: 1, rack: 2, host: 2}
  node: {cpu: 3}
steps:
  - submit:
      jobset: pipeline
      jobs: {loader: {pods: 3, required: host}, trainer: {pods: 5, required: rack}, scorer: {pods: 4, required: block}}
    expect:
      pipeline/loader: {within: host}
      pipeline/trainer: {within: rack}
      pipeline/scorer: {within: block}
