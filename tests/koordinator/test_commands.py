"""`place`, `diff` and `fuzz` with `--system koordinator`."""

import json
import re
from pathlib import Path

import pytest

CONFIG = Path(__file__).with_name("config.yaml")
TEXT = Path(__file__).with_name("cluster.yaml").read_text()
NODES, NETWORK, JOB = TEXT.split("---\n")
DEPLOYMENT = "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: d}, spec: {template: %s}}"
KUEUES_WORDS = re.compile("kueue|workload|flavor|quota", re.IGNORECASE)


class TestPlace:
    def test_the_tree(self, command):
        assert command("place", given=f"{TEXT}---\n{JOB.replace('train', 'second')}").stdout.splitlines() == [
            "Job train: admitted",
            "├── RackLayer r1 is the smallest domain with room for it",
            "└── rack r1",
            "    ├── host a  main: ranks 0-1",
            "    └── host b  main: rank 2",
            "Job second: pending",
            "└── it needs 3 slots, and the best RackLayer has 2",
            "    └── left out, 1: has too little cpu",
        ]

    def test_the_json(self, command):
        (job,) = json.loads(command("place", "-o", "json", given=TEXT).stdout)["jobs"]
        assert job["podSets"][0]["domains"] == [{"values": ["a"], "count": 2}, {"values": ["b"], "count": 1}]

    @pytest.mark.parametrize(
        ("old", "new", "words"),
        [
            ("name: default", "name: mine", "there is no valid ClusterNetworkTopology named default"),
            ("parentTopologyLayer: RackLayer", "parentTopologyLayer: X", "there is no valid ClusterNetworkTopology"),
            ('"RackLayer"', '"Rack"', "it must gather at 'Rack', which is no layer of the network"),
            ('"3"', '"5"', "gang default/train has 3 of its minimum of 5 pods"),
            ("]}'", "'", "its network-topology-spec is malformed, and the scheduler ignores it"),
        ],
    )
    def test_a_mistake_that_the_scheduler_would_meet_is_explained(self, command, old, new, words):
        result = command("place", given=TEXT.replace(old, new))
        assert (result.exit_code, KUEUES_WORDS.findall(result.output)) == (0, [])
        assert words in result.stdout

    @pytest.mark.parametrize(
        ("text", "words"),
        [
            (NODES, "there is no job in the input"),
            (TEXT.replace("schedulerName: koord-scheduler", ""), "have no schedulerName"),
            (TEXT.replace("koord-scheduler", "volcano"), "the schedulerName of Job train is not"),
            (TEXT.replace('"3"', "3"), "<stdin>:27: "),
            (TEXT.replace("min-available", "min-availble"), "does not model annotation or label"),
            (TEXT + DEPLOYMENT % "{spec: {schedulerName: koord-scheduler, containers: [{}]}}", "kind Deployment"),
        ],
        ids=["no job", "no scheduler", "another scheduler", "a number", "an unknown mark", "an unknown kind"],
    )
    def test_what_cannot_be_predicted_is_refused(self, command, text, words):
        result = command("place", given=text)
        assert (result.exit_code, result.stdout, KUEUES_WORDS.findall(result.output)) == (2, "", [])
        assert words in result.stderr

    def test_a_foreign_object_of_any_shape_is_ignored(self, command):
        odd = DEPLOYMENT % "{metadata: {labels: 3}, spec: {containers: [{}]}}"
        assert command("place", given=TEXT + odd).stdout == command("place", given=TEXT).stdout

    def test_a_scheduler_of_another_name(self, command, tmp_path):
        (tmp_path / "c.yaml").write_text(CONFIG.read_text().replace("koord-scheduler", "mine"))
        result = command(
            "place", "--koordinator-config", tmp_path / "c.yaml", given=TEXT.replace("koord-sch", "mine #")
        )
        assert result.stdout.startswith("Job train: admitted")

    @pytest.mark.parametrize("jobs", [False, True])
    def test_the_waiting_pods_of_a_dump(self, command, recorded, jobs):
        result = command("place", "-o", "json", given=recorded("must-gather-in-one-rack", jobs=jobs))
        (job,) = json.loads(result.stdout)["jobs"]
        assert (job["name"], job["reasons"][0]["message"]) == ("b", "it needs 5 slots, and the best rack has 4")


class TestDiff:
    def test_a_configuration_that_changes_an_outcome(self, command, tmp_path):
        (tmp_path / "s.scenario.yaml").write_text(
            "name: s\ncluster: {levels: {host: 3}, node: {cpu: 1}}\n"
            "steps: [{submit: {job: j, pods: 2, preferred: host}}, {cordon: h1}, {drain: h1}]"
        )
        (tmp_path / "c.yaml").write_text(CONFIG.read_text().replace("once-satisfied", "only-waiting"))
        options = ("--new-koordinator-config", tmp_path / "c.yaml", "--fail-on", "worse")
        result = command("diff", tmp_path / "s.scenario.yaml", *options)
        assert (result.exit_code, KUEUES_WORDS.findall(result.output)) == (1, []), result.output
        assert "1 scenario: 1 changed" in result.stdout

    def test_plain_manifests(self, command):
        result = command("diff", "--new-koordinator-config", CONFIG, "--fail-on", "changed", given=TEXT)
        assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "1 scenario: 0 changed, 1 same")

    def test_like_sides_are_refused_in_koordinators_words(self, command):
        result = command("diff")
        assert (result.exit_code, "--new-koordinator-bin" in result.stderr) == (2, True)


def test_fuzz(command, tmp_path):
    result = command("fuzz", "--cases", 1, "--seed", 1, "--out", tmp_path)
    assert result.exit_code == 0
    assert re.match(r"1 cases?, [1-9]\d* decisions .* findings: 0", result.stdout)
