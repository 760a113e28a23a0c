"""How many nodes one TopologyAssignment can name within etcd's limit, by naming style and encoding.

With --kueue-manifests, a real API server also has to store the largest of each, refuse one that is a little larger, and
agree with `decode` on what is malformed. etcd, kube-apiserver and kube-scheduler are then looked for on PATH.
"""

import random
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import click

from placecheck.errors import FieldError, InputError, TargetError
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Obj, merged
from placecheck.model.observation import Placement
from placecheck.scenario.names import STYLES, node_names
from placecheck.systems.kueue import assignment, names
from placecheck.systems.kueue.launch import LocalKueue
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.control_plane import ControlPlane

ETCD_LIMIT = 3 * 2**19
# For the rest of the Workload: its metadata, one pod template and its conditions.
HEADROOM = 8 * 2**10
RESOLUTION = 1000
# More than any style reaches.
CEILING = 320_000
WORKLOADS = f"/apis/{names.API_VERSION}/namespaces/default/workloads"


class Form(NamedTuple):
    title: str
    encode: Callable[[Placement], Obj]
    # Slots are ordered by block and rack. Where those cut across node pools, like names are no longer neighbours.
    shuffled: bool = False


FORMS = (
    Form("v1beta1", assignment.encode_v1beta1),
    Form("one slice", assignment.encode_single),
    Form("several slices", assignment.encode_by_prefix),
    Form("several slices, pools mixed", assignment.encode_by_prefix, shuffled=True),
)


@cache
def hosts_of(style: str) -> list[str]:
    return list(islice(node_names(style), CEILING))


def one_pod_each(style: str, nodes: int, form: Form) -> Placement:
    hosts = hosts_of(style)[:nodes]
    if form.shuffled:
        random.Random(0).shuffle(hosts)
    return Placement((HOSTNAME,), tuple(((host,), 1) for host in hosts))


def most_nodes(style: str, form: Form) -> int:
    def overflows(nodes: int) -> bool:
        encoded = form.encode(one_pod_each(style, nodes, form))
        too_long = any(each["domainCount"] > assignment.MAX_DOMAINS for each in encoded.get("slices", ()))
        return too_long or assignment.size_of(encoded) > ETCD_LIMIT - HEADROOM

    return bisect_right(range(RESOLUTION, CEILING + 1, RESOLUTION), False, key=overflows) * RESOLUTION


class Server:
    """An API server with the Workload CRD and nothing else of Kueue."""

    def __init__(self, client: Client) -> None:
        self._client, self._numbers = client, count()

    def store(self, stored: Obj) -> Obj:
        """The assignment as it is read back from a Workload's status. Raises HttpError if it is refused."""
        name = f"size-{next(self._numbers)}"
        spec = {"podSets": [{"name": "main", "template": {"spec": {"containers": [{"name": "c", "image": "pause"}]}}}]}
        workload = {"apiVersion": names.API_VERSION, "kind": "Workload", "metadata": {"name": name}, "spec": spec}
        created = self._client.request("POST", WORKLOADS, workload)
        admission = {"clusterQueue": "main", "podSetAssignments": [{"name": "main", "topologyAssignment": stored}]}
        self._client.request("PUT", f"{WORKLOADS}/{name}/status", created | {"status": {"admission": admission}})
        status = self._client.request("GET", f"{WORKLOADS}/{name}")["status"]
        found: Obj = status["admission"]["podSetAssignments"][0]["topologyAssignment"]
        return found

    def accepts(self, stored: Obj) -> bool:
        try:
            return self.store(stored) == stored
        except HttpError:
            return False


@contextmanager
def api_server(manifests: Path) -> Iterator[Server]:
    crds = LocalKueue.read_manifests([manifests])
    crd = next(each for each in crds if each["spec"]["names"]["kind"] == "Workload")
    stored = [each | {"storage": True} for each in crd["spec"]["versions"] if each["name"] == "v1beta2"]
    plane = ControlPlane()
    try:
        plane.start()
        plane.install([merged(crd, {"spec": {"conversion": None, "versions": stored}})])
        yield Server(plane.client)
    finally:
        plane.stop()


def edge_cases() -> dict[str, Obj]:
    """Assignments on either side of each of the schema's rules."""
    plain: Obj = {"domainCount": 1, "valuesPerLevel": [{"universal": "a"}], "podCounts": {"universal": 1}}

    def one(**changes: object) -> Obj:
        return {"levels": ["l"], "slices": [plain | changes]}

    def listed(roots: list[object], **affixes: str) -> Obj:
        return one(domainCount=len(roots), valuesPerLevel=[{"individual": {"roots": roots, **affixes}}])

    cases: dict[str, Obj] = {
        "empty slices": {"levels": ["l"], "slices": []},
        "no slices": {"levels": ["l"]},
        "no levels": {"slices": []},
        "an empty root": listed(["", "a"]),
        "an empty prefix": listed(["a"], prefix=""),
        "a root that is a number": listed([1]),
        "a domain twice": listed(["a", "a"]),
        "a joined value of 64": listed(["a"], prefix="p" * 63),
        "too few roots": one(domainCount=2, valuesPerLevel=[{"individual": {"roots": ["a"]}}]),
        "no roots": one(valuesPerLevel=[{"individual": {}}]),
        "too many counts": one(podCounts={"individual": [1, 1]}),
        "too many values": one(valuesPerLevel=[{"universal": "a"}] * 2),
        "both kinds of value": one(valuesPerLevel=[{"universal": "a", "individual": {"roots": ["a"]}}]),
        "neither kind of value": one(valuesPerLevel=[{}]),
        "both kinds of count": one(podCounts={"universal": 1, "individual": [1]}),
        "neither kind of count": one(podCounts={}),
    }
    for over in (0, 1):
        cases |= {
            f"{over} levels": {"levels": ["l"] * over, "slices": []},
            f"{16 + over} levels": {"levels": ["l"] * (16 + over), "slices": []},
            f"a level of {317 + over}": {"levels": ["l" * (317 + over)], "slices": []},
            f"{1000 + over} slices": {"levels": ["l"], "slices": [plain] * (1000 + over)},
            f"a domainCount of {over}": one(domainCount=over),
            f"a universal domainCount of {100_000 + over}": one(domainCount=100_000 + over),
            f"{100_000 + over} roots": listed([str(number) for number in range(100_000 + over)]),
            f"{100_000 + over} counts": one(
                domainCount=100_000 + over, podCounts={"individual": [1] * (100_000 + over)}
            ),
            f"a value of {63 + over}": one(valuesPerLevel=[{"universal": "v" * (63 + over)}]),
            f"a root of {63 + over}": listed(["r" * (63 + over)]),
            f"a prefix of {63 + over}": listed([""], prefix="p" * (63 + over)),
            f"a suffix of {63 + over}": listed([""], suffix="s" * (63 + over)),
            f"a universal count of {over}": one(podCounts={"universal": over}),
            f"an individual count of {over}": one(podCounts={"individual": [over]}),
            f"a count of {2**31 - 1 + over}": one(podCounts={"universal": 2**31 - 1 + over}),
        }
    return cases


def decodes(stored: Obj) -> bool:
    try:
        assignment.decode(stored)
    except FieldError:
        return False
    return True


def confirm(server: Server, limits: dict[tuple[str, Form], int]) -> Iterator[str]:
    """Where the server disagrees."""
    for (style, form), nodes in limits.items():
        if form.encode is not assignment.encode_v1beta1:
            # The headroom and the resolution together are less than this.
            for size, wanted in ((nodes, True), (nodes + 3 * RESOLUTION, False)):
                if server.accepts(form.encode(one_pod_each(style, size, form))) != wanted:
                    yield f"{style}, {form.title}: {size:,} nodes were {'refused' if wanted else 'accepted'}"
    for title, stored in edge_cases().items():
        if (accepted := server.accepts(stored)) != decodes(stored):
            yield f"{title}: only {'the API server' if accepted else 'decode'} accepts it"


@click.command(help=__doc__)
@click.option("--kueue-manifests", type=click.Path(exists=True, path_type=Path), help="A release's file or a checkout.")
def main(kueue_manifests: Path | None) -> None:
    limits = {}
    click.echo(f"{'names':6}{'form':29}{'nodes':>8}{'slices':>8}{'bytes':>11}")
    for style in STYLES:
        for form in FORMS:
            nodes = limits[style, form] = most_nodes(style, form)
            encoded = form.encode(one_pod_each(style, nodes, form))
            slices, size = len(encoded.get("slices", ())), assignment.size_of(encoded)
            click.echo(f"{style:6}{form.title:29}{nodes:8,}{slices or '':>8}{size:11,}")
    if kueue_manifests:
        try:
            with api_server(kueue_manifests) as server:
                differences = list(confirm(server, limits))
        except (InputError, TargetError) as error:
            raise click.ClickException(str(error)) from None
        if differences:
            raise click.ClickException("\n".join(["the API server disagrees:", *differences]))
        click.echo(f"The API server agrees on every v1beta2 size, and with decode on {len(edge_cases())} edge cases.")


if __name__ == "__main__":
    main()
