"""Each form of log that a scheduler may write is read alike, and what is quoted from it is fit to be published."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from placecheck.kube.go_logs import read_entries, read_entry
from placecheck.kube.redaction import redacted, without_structures

NOON = datetime(2026, 3, 4, 12, tzinfo=UTC).timestamp()
FIELDS = '"pod":{"name":"a-0","namespace":"team"},"error":"no \\"luck\\""'


@pytest.mark.parametrize(
    "line",
    [
        f'{{"level":"error","ts":"2026-03-04T12:00:00.500000123Z","caller":"x.go:7","msg":"Oh no",{FIELDS}}}',
        f'{{"level":"error","ts":{NOON + 0.5},"caller":"x.go:7","msg":"Oh no",{FIELDS}}}',
        f"2026-03-04T14:00:00.5+02:00\tERROR\tbinder\tx.go:7\tOh no\t{{{FIELDS}}}",
        'E0304 12:00:00.500000      17 x.go:7] "Oh no" err="no \\"luck\\"" pod="team/a-0"',
        'E0304 12:00:00.500000      17 x.go:7] "Oh no" err=<\n\tno "luck"\n > pod="team/a-0"',
        f'{{"ts":{NOON * 1000 + 500},"caller":"x.go:7","msg":"Oh no","err":"no \\"luck\\"","pod":"team/a-0"}}',
        '2026-03-04T12:00:00.5Z E0304 20:00:00.500000 1 x.go:7] "Oh no" err="no \\"luck\\"" pod="team/a-0"',
        '2026-03-04T12:00:00.5Z E0304 20:00:00.5 1 x.go:7] "Oh no" err=<\n'
        '2026-03-04T12:00:00.5Z \tno "luck"\n2026-03-04T12:00:00.5Z  > pod="team/a-0"',
    ],
    ids=["zap", "zap, epoch", "zap, console", "klog", "klog, block", "klog, JSON", "kubelet", "kubelet, block"],
)
def test_every_form_gives_the_same_entry(line):
    [entry] = read_entries(f"{line}\n", NOON)
    assert (entry.time, entry.is_error, entry.message, entry.caller) == (NOON + 0.5, True, "Oh no", "x.go:7")
    assert entry.error == 'no "luck"'
    assert entry.fields["pod"] in ("team/a-0", {"name": "a-0", "namespace": "team"})


def test_klog_is_read_in_its_zone_and_in_the_nearest_year():
    new_year = datetime(2027, 1, 1, tzinfo=UTC).timestamp()
    entry = read_entry('W1231 18:59:59.000000 1 x.go:7] "quoted" words', new_year, timezone(timedelta(hours=-5)))
    assert (entry.time, entry.is_error, entry.message) == (new_year - 1, False, '"quoted" words')


@pytest.mark.parametrize(
    "line",
    [
        *("", "goroutine 1 [running]:", "{", "{}", '{"ts":"soon"}', '{"ts":[1]}', '{"ts":1} x', '{"a":' * 100_000),
        *(
            "E1340 12:00:00.0 1 x.go:7] no such day",
            "2026-03-04T12:00:00Z\tERROR\tx\t{cut",
            '{"ts":1' + "0" * 400 + "}",
        ),
        "2026-03-04T12:00:00Z " * 5000,
    ],
    ids=lambda line: line[:20],
)
def test_anything_else_is_passed_over(line):
    assert read_entry(line, NOON) is None


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("open /tmp/placecheck-x1/tls.key: no such file", "open <path>: no such file"),
        ("--config=/home/ann/k.json, (/root)", "--config=<path>, (<path>)"),
        ("\t/home/ann/kueue/pkg/cache/tas.go:12 +0x1f", "\t<path>/cache/tas.go:12 +0x1f"),
        ("file:///home/ann/x", "file://<path>"),
        ('Put "https://ann:pw@10.0.0.1:6443/apis/x/v1?a=b": EOF', 'Put "https://<server>/apis/x/v1?a=b": EOF'),
        ("dial tcp 127.0.0.1:4711: refused, [::1]:80", "dial tcp <server>: refused, <server>"),
        ("Authorization: Bearer abc.def-123456", "Authorization: <withheld>"),
        ("as 0123456789abcdef0123456789abcdef, eyJhbGciOiJub25l.e30.c2ln", "as <withheld>, <withheld>"),
        ('?token=s3cret&a=b BearerToken:"s3cret"', "?token<withheld>&a=b BearerToken<withheld>"),
        ("-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- is bad", "<withheld> is bad"),
    ],
)
def test_credentials_servers_and_paths_go(said, shown):
    assert redacted(said) == shown


@pytest.mark.parametrize(
    "said",
    [
        "0/3 nodes lack nvidia.com/gpu for default/a-0: i/o timeout",
        "replace /spec/podSets/0 at /apis/batch/v1",
        "sigs.k8s.io/kueue/pkg/cache.(*Cache).Add(0xc000)",
        "invalid token: it has expired",
        "due to reclamation; preemptor path: /lab/early; preemptee path: /main",
    ],
)
def test_other_words_stay(said):
    assert redacted(said) == said


def test_a_quoted_object_goes_and_a_taint_stays():
    said = 'Invalid value: {"env":[{"name":"A","value":"x"}]}: immutable; taint {gpu: yes}; core.Pod{Spec:{a'
    assert without_structures(said) == "Invalid value: {...}: immutable; taint {gpu: yes}; core.Pod{..."
