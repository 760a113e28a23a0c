"""The table has every field of Kueue's Configuration and every gate. What Kueue would not start with gets no answer."""

import re

import pytest

from placecheck.model.steps import Settings
from placecheck.systems.kueue.fields.configuration import CONFIGURATION, unknown_configuration
from placecheck.systems.kueue.fields.gates import GATES
from placecheck.systems.kueue.gates import unknown_gates
from placecheck.systems.kueue.integrations import FRAMEWORKS
from placecheck.systems.kueue.packaging import PACKAGING
from placecheck.systems.kueue.releases import RELEASES
from placecheck.systems.kueue.settings import pods_ready
from placecheck.systems.kueue.startup import objections_to_start

OLD = {"apiVersion": "config.kueue.x-k8s.io/v1beta1"}
OLDEST, NEWEST = RELEASES[0], RELEASES[-1]


def fields_of_struct(structs, name, path=()):
    """The Configuration has no CRD, so its fields are read off the tags of its Go types."""
    for go_type, field in re.findall(r'(\S+)\s+`json:"(\w*)', structs.get(name, "")):
        own = (*path, field) if field else path
        if field:
            yield ".".join(own)
        yield from fields_of_struct(structs, go_type.lstrip("*[]"), own)


def fields_of_rows(row, version, path=()):
    for name, part in row.parts.items():
        if part.only in (None, version):
            yield ".".join((*path, name))
            yield from fields_of_rows(part, version, (*path, name))


@pytest.mark.parametrize("version", ["v1beta1", "v1beta2"])
def test_the_table_has_just_the_fields_of_the_configuration(checkout, version):
    source = "".join(path.read_text() for path in (checkout / "apis/config" / version).glob("*.go"))
    structs = dict(re.findall(r"^type (\w+) struct \{$(.*?)^\}", source, re.MULTILINE | re.DOTALL))
    structs |= {alias: structs.get(name, "") for alias, name in re.findall(r"(?m)^type (\w+) = (\w+)$", source)}
    upstream = {"apiVersion", "kind", *fields_of_struct(structs, "Configuration")}
    ours = set(fields_of_rows(CONFIGURATION, version))
    assert sorted(upstream - ours) == [], "these have no row"
    assert sorted(ours - upstream) == [], "Kueue has none of these"


def test_the_gates_are_those_of_the_checkout(checkout):
    source = (checkout / "pkg/features/kube_features.go").read_text()
    latest = {
        name: stages.split("{Version")[-1] for name, stages in re.findall(r"(?ms)^\t(\w+): \{$(.*?)^\t\}", source)
    }
    assert {name: ", Default: true" in stage for name, stage in latest.items()} == NEWEST.gates

    def is_locked(gate):
        return f"the feature gate {gate} is locked" in str(objections({gate: not NEWEST.gates[gate]}))

    assert set(filter(is_locked, latest)) == {name for name, stage in latest.items() if "LockToDefault: true" in stage}


def test_the_frameworks_are_those_of_the_checkout(checkout):
    sources = (path.read_text() for path in (checkout / "pkg/controller/jobs").rglob("*.go"))
    upstream = {name for source in sources for name in re.findall(r'\bFrameworkName\s+= "(\S+)"', source)}
    assert upstream == set(FRAMEWORKS.values())


def test_the_table_has_just_the_gates_of_the_listed_releases():
    assert GATES.keys() == {name for release in RELEASES for name in release.gates}


def objections(gates=None, config=None, release=NEWEST):
    return list(objections_to_start(Settings(gates or {}, config or {}, release=release)))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.version)
def test_every_gate_may_be_set_to_its_default(release):
    assert objections(release.gates, release=release) == []
    assert list(unknown_gates(Settings(release.gates, release=release))) == []


@pytest.mark.parametrize(
    ("gates", "config", "words"),
    [
        ({"TASFailedNodeReplacement": False}, {}, "TASFailedNodeReplacementFailFast needs TASFailedNodeReplacement"),
        (
            {"ElasticJobsViaWorkloadSlices": False, "ElasticJobsViaWorkloadSlicesWithTAS": True},
            {},
            "needs ElasticJobsViaWorkloadSlices",
        ),
        ({"ObjectRetentionPolicies": False}, {}, "ObjectRetentionPolicies is locked to true"),
        ({}, {"managedJobsNamespaceSelector": {}}, "must leave out namespace kube-system"),
        ({}, {"integrations": {"frameworks": ["batch/jobs"]}}, "did you mean 'batch/job'?"),
        ({}, {"integrations": {"frameworks": ["pod", "pod"]}}, "'pod' twice"),
        ({}, {"integrations": {"externalFrameworks": ["Sweep"]}}, "Kind.version.group"),
        ({}, {"integrations": {"frameworks": [FRAMEWORKS["SparkApplication"]]}}, "SparkApplicationIntegration"),
        ({}, {"resources": {"transformations": [{"input": "cpu"}] * 2}}, "'cpu' twice"),
        ({}, {"resources": {"quotaCheckStrategy": "IgnoreUndeclared", "excludeResourcePrefixes": ["a"]}}, "beside"),
    ],
)
def test_what_kueue_does_not_start_with(gates, config, words):
    assert words in objections(gates, config)[0]


def test_a_gate_is_locked_only_from_its_release_on():
    gates = {"MultiKueueAllowInsecureKubeconfigs": True}
    assert [len(objections(gates, release=each)) for each in (OLDEST, NEWEST)] == [0, 1]


def test_a_gate_that_the_release_lacks_is_named_whatever_it_sounds_like():
    gates = {"MultiKueueNoSuchThing": True, "MultiKueueKubeConfigPathValidation": True, "MultiKueue": False}
    assert list(unknown_gates(Settings(gates, release=OLDEST))) == [
        "feature gate MultiKueueNoSuchThing=true",
        "feature gate MultiKueueKubeConfigPathValidation=true in v0.18.6, which has no such gate",
    ]


@pytest.mark.parametrize(
    ("config", "unknown"),
    [
        ({"notInventedYet": True}, ["the field notInventedYet of the Configuration"]),
        ({"waitForPodsReady": {"patience": "1m"}}, ["the field waitForPodsReady.patience of the Configuration"]),
        (
            {"fairSharing": {"enable": False}},
            ["the field fairSharing.enable of the Configuration (only v1beta1 has it)"],
        ),
        ({"apiVersion": "config.kueue.x-k8s.io/v2"}, ["this apiVersion of the Configuration"]),
        (OLD | {"fairSharing": {"enable": False}}, []),
        ({"metrics": {"notInventedYet": True}}, []),
    ],
)
def test_a_field_without_a_row_is_named_unless_its_section_is_harmless(config, unknown):
    assert list(unknown_configuration(config, lambda gate: True)) == unknown


def test_a_running_build_keeps_the_defaults_of_its_configurations_version():
    settings = PACKAGING.identity({}, OLD | {"waitForPodsReady": {"enable": True}}, "").settings
    assert pods_ready(settings) == {"enable": True, "blockAdmission": True, "timeout": "5m"}
