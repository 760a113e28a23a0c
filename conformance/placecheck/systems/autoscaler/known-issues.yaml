# Faults of Cluster Autoscaler that placecheck has seen on a real build. docs/reference/known-issues.md explains the fields.
# The first entry that matches a finding names it.
version: 2
issues:
  - id: autoscaler-9805
    title: A request's booking counts beside its running pods
    link: https://github.com/kubernetes/autoscaler/issues/9805
    system: autoscaler
    confirmedOn: [1.36.1]
    reproducer: [running-pods-replace-their-booking, chain-second-job-beside-a-running-one]
    when: [beside-a-consumed-booking]
    shows:
      - {symptoms: [refused-with-room, as-if-running-pods-were-still-booked], breaks: [certain-fit, expect.state]}

  - id: autoscaler-batched-backoff
    title: With batching, a refused request is not tried again until the longest backoff is over
    system: autoscaler
    confirmedOn: [1.36.1]
    reproducer: [batched-retry-after-the-first-backoff]
    when: [growing-backoff, batched, retry-is-due, within-the-longest-backoff]
    shows:
      - {symptoms: [refused-with-room, no-new-verdict], breaks: [expect.state]}
    explanation: >
      Trigger: batching is on, the longest backoff is more than the first, as it is by default, and one refused
      request waits.

      What happens: it is not tried again until the longest backoff is over: by default after ten minutes, and not
      after one.

      Cause: `IsAvailableForProvisioning` in `processors/provreq/injector.go` doubles the backoff when it finds it
      over. In batch mode a loop calls it twice, and the second call sees the doubled one.

      Way round: give both backoff flags the same value.

  - id: autoscaler-lost-retry
    title: Without batching, the verdict of a retry is sometimes lost
    system: autoscaler
    when: [growing-backoff, unbatched, retry-is-due]
    race: {seenOn: [1.36.1]}
    shows:
      - {symptoms: [refused-with-room, no-new-verdict], breaks: [expect.state]}
    explanation: >
      Trigger: batching is off, the backoff can grow, and a refused request is tried again.

      What happens: now and then the verdict is not written. If it was a refusal, the log says that the object has
      been modified; if there was room, it says nothing. The backoff has doubled all the same, so the request waits
      for its next turn.

      Cause: the loop first writes the Accepted condition, and then the verdict over a cached copy that may not have
      it yet.

      Upstream: a fix (https://github.com/kubernetes/autoscaler/pull/9842) describes this race. In 1.36.1 only the
      class `best-effort-atomic-scale-up` has that fix.

      Scenario: none, since it does not repeat. With 6 workers on 2 cores, one that expects the verdict of a second
      retry met it in 20 of 100 runs.

  - id: autoscaler-dropped-booking
    title: A booked pod that a greedy packing leaves out is dropped, and its room is promised again
    system: autoscaler
    confirmedOn: [1.36.1]
    reproducer: [booking-that-still-fits-is-kept]
    when: [unlike-bookings]
    shows:
      - {symptoms: [overbooked], breaks: [bookings-fit, expect.state]}
    explanation: >
      Trigger: booked pods of unlike sizes that fit in only some packings.

      What happens: a booked pod is left out in silence, and another request is Provisioned with its room. No packing
      then holds all the Provisioned requests.

      Cause: `bookCapacity` in `processors/provreq/processor.go` places the booked pods greedily in every loop, each
      first on the node that it had, and ignores those that find none.
