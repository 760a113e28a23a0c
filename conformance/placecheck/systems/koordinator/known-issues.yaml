# Faults of Koordinator that placecheck has seen on a real build. docs/known-issues.md explains the fields.
# The first entry that matches a finding names it.
version: 1
issues:
  - id: koordinator-ranks-by-name
    title: A plan hands its nodes out by the pods' names, and ignores their indexes
    link: docs/koordinator-faults.md#ranks-by-name
    system: koordinator
    confirmedOn: [v1.8.0]
    reproducer: [index-orders-the-ranks, eleventh-pod-keeps-its-place, mpijob-of-twelve.koordinator]
    breaks: [rank-order, expect.ranks]
    when: [names-sort-unlike-ranks]

  - id: koordinator-merged-domains
    title: Domains of one name under different parents count as one
    link: docs/koordinator-faults.md#merged-domains
    system: koordinator
    confirmedOn: [v1.8.0]
    reproducer: [racks-of-one-name-stay-apart]
    breaks:
      [required-domain, group-together, group-gathered, preferred-level, slices, rank-order, needless-refusal, expect.state]
    when: [domain-with-two-parents]

  - id: koordinator-stranded-pods
    title: A gang's pods beyond its minimum are not tried when it starts
    link: docs/koordinator-faults.md#stranded-pods
    system: koordinator
    confirmedOn: [v1.8.0]
    reproducer: [pods-beyond-the-minimum-follow]
    breaks: [no-straggler, expect.bound]
    when: [beyond-its-minimum]

  - id: koordinator-room-mid-round
    title: Room that arrives during a failing round may leave a gang half bound, or waiting
    link: docs/koordinator-faults.md#room-mid-round
    system: koordinator
    breaks: [whole-gang, whole-group, needless-refusal, expect.state, expect.bound]
    when: [waited-with-some-room]
