"""Selectors in CEL give what Kubernetes's own library gives."""

import pytest

from placecheck.kube.cel import EvaluationError, satisfies
from placecheck.kube.devices import devices_in

FIELDS = {
    "name": "gpu-0",
    "attributes": {"model": {"string": "A100"}, "cores": {"int": 8}, "driver": {"version": "1.2.3"}},
    "capacity": {"memory": {"value": "40Gi"}},
}
SPEC = {"driver": "x.io", "pool": {"name": "a", "generation": 1}, "devices": [FIELDS]}
(DEVICE,) = devices_in({"kind": "ResourceSlice", "metadata": {"name": "a"}, "spec": SPEC})
OWN, MEMORY = "device.attributes['x.io']", "device.capacity['x.io'].memory"


@pytest.mark.parametrize(
    ("expression", "wanted"),
    [
        (f"{MEMORY} == quantity('40960Mi')", True),
        (f"{MEMORY} != quantity('40Gi')", False),
        (f"{MEMORY} == quantity('40G') || {OWN}.cores > 4", True),
        (f"{MEMORY}.compareTo(quantity('80Gi')) >= 0", False),
        (f"{OWN}.driver == semver('1.2.3')", True),
        (f"{OWN}.model in ['A100', 'H100']", True),
        (f"'model' in {OWN} && {OWN}.model.startsWith('A')", True),
        (f"has({OWN}.other)", False),
        (f"!has({OWN}.other) && {OWN}.model.matches('^A[0-9]+$')", True),
        ("'y.io' in device.attributes", False),
    ],
)
def test_the_value(expression, wanted):
    assert satisfies(DEVICE, expression) is wanted


def test_an_attribute_that_the_device_lacks_is_an_error():
    with pytest.raises(EvaluationError, match="fails on a device"):
        satisfies(DEVICE, f"{OWN}.other == 1")
