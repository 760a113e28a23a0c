"""An executable specification of placement in Kueue v0.19.2, its faults included.

To read it, start with `scheduler` and go inwards: `assigner`, `flavors`, `placing`, `search`, `division` and `room`.
`simulator` filters nodes under its gate. `lifecycle`, `pods` and `health` say what happens around and after
an admission. `quick` and `columns` are a fast path, and can be skipped.
"""
