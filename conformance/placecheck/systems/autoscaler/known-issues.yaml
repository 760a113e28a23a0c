# Faults of Cluster Autoscaler that placecheck has seen on a real build. docs/known-issues.md explains the fields.
# The first entry that matches a finding names it.
version: 1
issues:
  - id: autoscaler-9805
    title: A request's booking counts beside its running pods
    link: https://github.com/kubernetes/autoscaler/issues/9805
    system: autoscaler
    confirmedOn: [1.36.1]
    reproducer: [running-pods-replace-their-booking, chain-second-job-beside-a-running-one]
    breaks: [certain-fit, expect.state]
    when: [beside-a-consumed-booking]

  - id: autoscaler-batched-backoff
    title: With batching, a refused request is not tried again until the longest backoff is over
    link: docs/autoscaler-faults.md#batched-backoff
    system: autoscaler
    confirmedOn: [1.36.1]
    reproducer: [batched-retry-after-the-first-backoff]
    breaks: [expect.state]
    when: [growing-backoff, batched]

  - id: autoscaler-lost-retry
    title: Without batching, the verdict of a retry is sometimes lost
    link: docs/autoscaler-faults.md#lost-retry
    system: autoscaler
    breaks: [expect.state]
    when: [growing-backoff]

  - id: autoscaler-dropped-booking
    title: A booked pod that a greedy packing leaves out is dropped, and its room is promised again
    link: docs/autoscaler-faults.md#dropped-booking
    system: autoscaler
    confirmedOn: [1.36.1]
    reproducer: [booking-that-still-fits-is-kept]
    breaks: [bookings-fit, expect.state]
    when: [unlike-bookings]
