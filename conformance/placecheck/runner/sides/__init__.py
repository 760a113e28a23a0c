"""The scheduler's side of a live step that has failed: its errors, its refused writes and the events about the job."""
