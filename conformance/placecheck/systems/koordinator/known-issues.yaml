# Faults of Koordinator that placecheck has seen on a real build. docs/reference/known-issues.md explains the fields.
# The first entry that matches a finding names it.
version: 2
issues:
  - id: koordinator-ranks-by-name
    title: A plan hands its nodes out by the pods' names, and ignores their indexes
    system: koordinator
    confirmedOn: [v1.8.0]
    reproducer: [index-orders-the-ranks, eleventh-pod-keeps-its-place, mpijob-of-twelve]
    when: [names-sort-unlike-ranks]
    shows:
      - {symptoms: [ranks-follow-names], breaks: [rank-order, expect.ranks]}
    explanation: >
      Trigger: a gang with a network topology spec, whose pods' names sort unlike their indexes. Any job of more than
      ten pods is one, since `worker-10` sorts before `worker-2`.

      What happens: the planned nodes go to the pods in the order of their names, so a domain holds ranks 0, 1, 10,
      11, 2.

      What should: they follow `network-topology-index`.

      Cause: the pods are sorted by index, and then `distributePods` in
      `plugins/coscheduling/core/network_topology_solver.go` sorts them again by name.

  - id: koordinator-merged-domains
    title: Domains of one name under different parents count as one
    system: koordinator
    confirmedOn: [v1.8.0]
    reproducer: [racks-of-one-name-stay-apart]
    when: [domain-with-two-parents]
    shows:
      - symptoms: [as-if-namesake-domains-were-one]
        breaks:
          [required-domain, group-together, group-gathered, preferred-level, slices, rank-order, needless-refusal, expect.state]
    explanation: >
      Trigger: two domains of one layer have the same label value under different parents, such as a rack `r1` in each
      block.

      What happens: they count as one domain, and a gang that must gather in a rack is spread over two blocks.

      What should: the gang waits, or the labels are refused.

      Cause: `addNode` in `frameworkext/networktopology/tree.go` looks a domain up by its layer and name alone.

  - id: koordinator-stranded-pods
    title: A gang's pods beyond its minimum are not tried when it starts
    system: koordinator
    confirmedOn: [v1.8.0]
    reproducer: [pods-beyond-the-minimum-follow]
    when: [beyond-its-minimum]
    shows:
      - {symptoms: [rest-left-waiting], breaks: [no-straggler, expect.bound]}
    explanation: >
      Trigger: a gang has more pods than its minimum, and they have had to wait, such as for their PodGroup.

      What happens: the minimum is bound, and the other pods are not tried although there is room. They still waited
      after 340 s, which is past kube-scheduler's five-minute sweep of waiting pods.

      What should: once the gang is satisfied, they are scheduled like any other pod.

      Cause: in `plugins/coscheduling/core/core.go`, `PreEnqueue` lets one pod stand in the queue for its group, and
      `NextPod` hands out the others only until the round succeeds. Nothing then calls up the rest.

  - id: koordinator-room-mid-round
    title: Room that arrives during a failing round may leave a gang half bound, or waiting
    system: koordinator
    when: [waited-with-some-room]
    race: {seenOn: [v1.8.0]}
    shows:
      - {symptoms: [half-bound], breaks: [whole-gang, whole-group, expect.state, expect.bound]}
      - {symptoms: [refused-for-room, has-room, not-woken], breaks: [needless-refusal, expect.state, expect.bound]}
    explanation: >
      Trigger: a gang without a topology spec waits with room for only some of its pods, and then more room arrives.
      Such a gang is tried without a pause: 604 times in 12 s, in one count.

      What happens: by chance, one of two things. A member that has just been rejected still counts towards the
      minimum, so another is bound alone. Or all members end up in the unschedulable queue, and the new node does not
      call them up. On a busy machine, a gang of two pods beside one new node met one of these in 3 of 12 runs on
      `local`, and 2 of 12 on `kind`.
      On an overloaded one it was 9 of 21.

      What should: the whole gang is bound.

      Cause: not traced beyond the scheduler's log.

      Scenario: none shows it every time. Seven have its shape, such as gang-by-deprecated-labels, and each may pass
      in one run and be a known issue in the next.
