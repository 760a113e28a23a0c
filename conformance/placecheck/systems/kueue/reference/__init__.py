"""An executable specification of placement in the releases of Kueue that `releases` lists, their faults included.

`scheduler` decides which workload is admitted, with which flavors and at whose cost. Start with its `scheduler` and go
on to `assigner`, `flavors` and `preemption`. `tas` finds the domains: read `placing`, `search`, `division` and `room`.
Its `quick` and `columns` are a fast path, and can be skipped. `controllers` says what happens before and after an
admission.

A docstring states each rule and ends with its source in the newest of them. Where Kueue has a known fault, a comment
begins with "Known issue" and its id in `known-issues.yaml`. The reference never reads that file: where listed releases
differ, it asks for the id in the release's `bugs`.
"""
