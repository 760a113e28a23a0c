"""A Workload that is on hold does not wait in line in the captured scenario either."""


def test_a_statefulset_without_replicas_is_not_admitted_although_there_is_room(recorded, run_capture):
    frames, _ = recorded("kueue", "statefulset-scales-through-zero")
    scaled_to_zero = frames[4].objects
    result = run_capture(objects=[obj for obj in scaled_to_zero if "train" not in obj["metadata"]["name"]])
    assert "The reference does what the cluster did." in result.output
