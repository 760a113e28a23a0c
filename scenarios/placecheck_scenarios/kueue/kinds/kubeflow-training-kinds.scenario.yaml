name: The workers of a TFJob, an XGBoostJob, a PaddleJob and a JAXJob are each placed in rank order
system: kueue
covers: [tfjob, xgboostjob, paddlejob, jaxjob, rank-order]
cluster: {levels: {rack: 4, host: 4}, node: {cpu: 1}}
steps:
  - submit: {tfjob: tf, workers: 2, chief: {}, ps: {pods: 1}, required: rack}
    expect: {tf/worker: {within: rack, ranks: ordered}, tf/ps: {bound: 1}, tf/chief: {bound: 1}}
  - submit: {xgboostjob: boost, workers: 3, required: rack}
    expect: {boost/worker: {within: rack, ranks: ordered}, boost: {bound: 4}}
  - submit: {paddlejob: paddle, workers: 3, required: rack}
    expect: {paddle/worker: {within: rack, ranks: ordered}, paddle: {bound: 4}}
  - finish: tf
    expect: {tf: finished}
  - submit: {jaxjob: jax, workers: 4, required: rack}
    expect: {jax: {within: rack, ranks: ordered, bound: 4}}
