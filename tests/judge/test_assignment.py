"""The TopologyAssignment codec, the generated node names, and `placecheck decode`."""

import gzip
import json
import re
from itertools import islice
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from placecheck.cli import main
from placecheck.errors import FieldError
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.selectors import is_label_value, is_object_name
from placecheck.model.observation import Placement
from placecheck.scenario.names import STYLES, node_names
from placecheck.systems.kueue import assignment as codec

# What a real Kueue v0.19.2 stored for jobs on nodes with generated names.
REAL = json.loads(gzip.decompress(Path(__file__).with_name("written-by-kueue.v0.19.2.json.gz").read_bytes()))
PLAIN = {"domainCount": 1, "valuesPerLevel": [{"universal": "a"}], "podCounts": {"universal": 1}}


def hosts(names):
    return Placement((HOSTNAME,), tuple(((name,), 1) for name in names))


def one(**changes):
    return {"levels": ["l"], "slices": [PLAIN | changes]}


def listed(roots, **affixes):
    return one(domainCount=len(roots), valuesPerLevel=[{"individual": {"roots": roots, **affixes}}])


def placements_at(levels):
    # So few letters make prefixes and suffixes that overlap.
    domains = st.tuples(st.tuples(*[st.text("ab-", max_size=6)] * len(levels)), st.integers(1, 2))
    return st.lists(domains, max_size=8).map(lambda drawn: Placement(levels, tuple(drawn)))


@settings(
    derandomize=True, database=None, deadline=None, max_examples=200, suppress_health_check=[HealthCheck.too_slow]
)
@given(placements_at((HOSTNAME,)) | placements_at(("rack", HOSTNAME)) | placements_at(("block", "rack")))
def test_every_form_keeps_order_and_counts(placement):
    old, single, several, chosen = (
        encode(placement)
        for encode in (codec.encode_v1beta1, codec.encode_single, codec.encode_by_prefix, codec.encode)
    )
    assert {codec.decode(json.loads(json.dumps(each))) for each in (old, single, several, chosen)} == {placement}
    assert len(single["slices"]) == bool(placement.domains)
    assert codec.size_of(chosen) == min(codec.size_of(single), codec.size_of(several))


@pytest.mark.parametrize("case", REAL)
def test_the_encoder_writes_what_kueue_wrote(case):
    assert codec.encode(codec.decode(REAL[case])) == REAL[case]


def test_the_prefix_gives_way_to_the_suffix():
    (piece,) = codec.encode_single(hosts(["aba", "ababa"]))["slices"]
    assert piece["valuesPerLevel"] == [{"individual": {"suffix": "aba", "roots": ["", "ab"]}}]


@pytest.mark.parametrize(("pools", "slices"), [(1000, 1000), (1001, 2)])
def test_prefixes_are_shortened_to_stay_within_the_limit_of_slices(pools, slices):
    placement = hosts(f"z{pool // 600}-p{pool}-{node}" for pool in range(pools) for node in "ab")
    encoded = codec.encode_by_prefix(placement)
    assert (len(encoded["slices"]), codec.decode(encoded)) == (slices, placement)


def test_a_run_is_cut_at_the_limit_of_a_slice():
    encoded = codec.encode(hosts(map(str, range(100_001))))
    assert [piece["domainCount"] for piece in encoded["slices"]] == [100_000, 1]


LIMITS = {
    "levels": (16, lambda n: {"levels": ["l"] * n, "slices": []}),
    "level length": (317, lambda n: {"levels": ["l" * n], "slices": []}),
    "slices": (1000, lambda n: {"levels": ["l"], "slices": [PLAIN] * n}),
    "roots": (100_000, lambda n: listed(["r"] * n)),
    "counts": (100_000, lambda n: one(domainCount=n, podCounts={"individual": [1] * n})),
    "value length": (63, lambda n: one(valuesPerLevel=[{"universal": "v" * n}])),
    "root length": (63, lambda n: listed(["r" * n])),
    "prefix length": (63, lambda n: listed([""], prefix="p" * n)),
    "suffix length": (63, lambda n: listed([""], suffix="s" * n)),
}


@pytest.mark.parametrize(("limit", "make"), LIMITS.values(), ids=LIMITS)
def test_a_limit_may_be_reached_but_not_passed(limit, make):
    assert codec.decode(make(limit)).levels
    with pytest.raises(FieldError, match=str(limit)):
        codec.decode(make(limit + 1))


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        ({"slices": []}, "levels: this field is required"),
        ({"levels": [], "slices": []}, "levels: must hold 1 to 16"),
        ({"levels": ["l"]}, "either slices or domains"),
        ({"levels": ["l"], "slices": [], "domains": []}, "either slices or domains"),
        (one(domainCount=0), "slices[0].domainCount: must be at least 1"),
        (one(domainCount=2**31 - 1), "domains in all"),
        (one(valuesPerLevel=[]), "one entry for each level"),
        (one(valuesPerLevel=[{"universal": "a"}] * 2), "one entry for each level"),
        (one(valuesPerLevel=[{}]), "valuesPerLevel[0]: must be either"),
        (one(valuesPerLevel=[{"universal": "a", "individual": {"roots": ["a"]}}]), "valuesPerLevel[0]: must be either"),
        (one(valuesPerLevel=[{"individual": {}}]), "roots: this field is required"),
        (one(valuesPerLevel=[{"individual": {"roots": []}}]), "roots: must be as long as domainCount"),
        (listed([1]), "roots[0]: expected text"),
        (one(podCounts={}), "podCounts: must be either"),
        (one(podCounts={"universal": 1, "individual": [1]}), "podCounts: must be either"),
        (one(podCounts={"individual": [1, 1]}), "individual: must be as long as domainCount"),
        (one(podCounts={"individual": [0]}), "podCounts: must be at least 1"),
        (one(podCounts={"universal": 0}), "podCounts: must be at least 1"),
        ({"levels": ["l"], "domains": [{"values": ["a", "b"], "count": 1}]}, "one value for each level"),
        ({"levels": ["l"], "domains": [{"values": ["a"], "count": 0}]}, "count: must be at least 1"),
    ],
)
def test_what_is_malformed_is_refused_by_name(stored, words):
    with pytest.raises(FieldError, match=re.escape(words)):
        codec.decode(stored)


@pytest.mark.parametrize(
    ("stored", "faults"),
    [
        ({"levels": ["l"], "slices": []}, 0),
        (listed(["", "a"], prefix=""), 0),
        (listed(["a", "b", "a"]), 1),
        (listed(["a"], prefix="p" * 63), 1),
    ],
)
def test_faults_that_the_schema_lets_through(stored, faults):
    assert len(codec.unenforced_faults(codec.decode(stored))) == faults


@pytest.mark.parametrize("style", STYLES)
def test_node_names_are_valid_distinct_and_repeatable(style):
    names = list(islice(node_names(style), 2500))
    assert len(set(names)) == 2500
    assert all(is_object_name(name) and is_label_value(name) for name in names)
    assert names[:5] == list(islice(node_names(style), 5))


@pytest.mark.parametrize(
    ("style", "nodes", "encode"), [("aks", 60_000, codec.encode_single), ("gke", 100_001, codec.encode)]
)
def test_the_sizes_that_upstream_reports_fit_in_etcd(style, nodes, encode):
    assert codec.size_of(encode(hosts(islice(node_names(style), nodes)))) < 1.5 * 2**20


class TestCommand:
    PLACEMENT = Placement(("block", "rack"), ((("b1", "r2"), 3), (("b1", "r1"), 1)))

    def decode(self, stored, *options):
        workload = {
            "apiVersion": "kueue.x-k8s.io/v1beta2",
            "kind": "Workload",
            "metadata": {"name": "w"},
            "spec": {"podSets": [{"template": {"spec": {"containers": []}}}]},
            "status": {"admission": {"clusterQueue": "q", "podSetAssignments": [{"topologyAssignment": stored}]}},
        }
        return CliRunner().invoke(main, ["decode", *options, "-"], json.dumps(workload), catch_exceptions=False)

    @pytest.mark.parametrize(("encode", "form"), [(codec.encode, "1 slice"), (codec.encode_v1beta1, "v1beta1")])
    def test_it_lists_the_slots_in_order(self, encode, form):
        head, *rows = self.decode(encode(self.PLACEMENT)).stdout.splitlines()
        assert head.startswith(f"Workload w, pod set main: 4 pods in 2 domains ({form}, ")
        assert [row.split(maxsplit=1) for row in rows] == [
            ["slots", "block / rack"],
            ["0-2", "b1 / r2"],
            ["3", "b1 / r1"],
        ]

    def test_json(self):
        (found,) = json.loads(self.decode(codec.encode(self.PLACEMENT), "-o", "json").stdout)["assignments"]
        assert found["domains"] == [{"values": ["b1", "r2"], "count": 3}, {"values": ["b1", "r1"], "count": 1}]

    @pytest.mark.parametrize(("stored", "words"), [(None, "no Workload with"), (listed([1]), "slices[0].values")])
    def test_nothing_to_decode_is_bad_input(self, stored, words):
        result = self.decode(stored)
        assert (result.exit_code, words in result.stderr) == (2, True)

    def test_a_real_dump_with_unquoted_names(self):
        dump = Path(__file__).parent / "dumps" / "8471-launcher-as-worker-ranks.v0.19.2.yaml.gz"
        result = CliRunner().invoke(main, ["decode", "-"], gzip.decompress(dump.read_bytes()))
        assert [row.split()[1] for row in result.stdout.splitlines()[-12:]] == [f"n{n:02}" for n in range(1, 13)]
