import pytest

from placecheck.kube.quantity import amount, copies, spell


@pytest.mark.parametrize(
    ("resource", "quantity", "wanted"),
    [
        ("cpu", 2, 2000),
        ("cpu", 0.1, 100),
        ("cpu", 1.1, 1100),
        ("cpu", "+.5", 500),
        ("cpu", "1500m", 1500),
        ("cpu", "100u", 1),
        ("memory", "1.5Gi", 3 * 2**29),
        ("memory", "129e6", 129_000_000),
        ("memory", "1E3", 1000),
        ("memory", "1E", 10**18),
        ("memory", "1k", 1000),
        ("memory", "400m", 1),
        ("memory", "9007199254740993", 2**53 + 1),
        ("memory", "100Ei", 2**63 - 1),
    ],
)
def test_amounts_are_exact_and_round_up(resource, quantity, wanted):
    assert amount(resource, quantity) == wanted


@pytest.mark.parametrize("text", ["", "Gi", "1K", "1GB", "1gi", "1 Gi", "1,5", "1e", "1e99999", "nan", "\u0661"])
def test_what_is_no_quantity(text):
    with pytest.raises(ValueError, match="is not a quantity"):
        amount("cpu", text)


@pytest.mark.parametrize(("resource", "text"), [("cpu", "2"), ("cpu", "250m"), ("memory", "3Gi"), ("memory", "1001")])
def test_spelling_gives_the_quantity_back(resource, text):
    assert spell(resource, amount(resource, text)) == text


@pytest.mark.parametrize(
    ("free", "wanted"), [({"cpu": 7, "pods": 9}, 3), ({"cpu": 7, "pods": 1}, 1), ({"cpu": -1, "pods": 9}, 0), ({}, 0)]
)
def test_the_scarcest_resource_bounds_the_copies(free, wanted):
    assert copies({"cpu": 2, "pods": 1, "memory": 0}, free) == wanted
