name: A group is exactly two pod sets, one of a single pod, that ask for the same level
system: kueue
covers: [validation, groups, jobset]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {jobset: three, required: rack, group: true, jobs: {a: {}, b: {}, c: {}}}
    expect: {three: rejected}
  - submit: {jobset: leaderless, required: rack, group: true, jobs: {a: {pods: 2}, b: {pods: 2}}}
    expect: {leaderless: rejected}
  - submit: {jobset: unlike, required: rack, group: true, jobs: {a: {}, b: {required: host}}}
    expect: {unlike: rejected}
