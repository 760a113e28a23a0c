# What an editor shows for each field, by the section that declares it.
ScenarioSection:
  version: The version of the scenario format.
  name: One sentence that says what should hold.
  source: A link to where the behaviour is promised.
  description: More words than the name has room for.
  covers: The behaviours of the coverage table that it tests.
  needs: Features that a build must have or must lack, and ranges of versions. Most features are worked out from the manifests.
  system: The system that it is for, or several. By default the one whose section it has, or else the one under test.
  pods: false makes no pods for jobs, so that only admission is judged.
  exclusive: true gives it a shared cluster to itself.
  repeat: How often a live target runs it. It fails if any of those runs does.
  cluster: The levels and the nodes.
  manifests: Raw objects that exist from the start, and names of files of them, relative to the scenario.
  missing: Objects that it names and is meant not to have, each as Kind/name.
  steps: What is done, in order. The system settles after each step, and then it is judged.
WithoutSection:
  without: A feature that changes the answer, so that the build must not have it.
VersionsSection:
  since: The first release that the scenario is for, such as v0.19.0.
  before: The first release that it is no longer for.
  system: Whose versions these are, if the scenario has several systems.
ClusterSection:
  levels: "From the top, ending with host. Counts such as {rack: 2, host: 8} generate the nodes; a list does not."
  node: What all nodes share, over the defaults of 64 cpu, 256Gi of memory and 110 pods.
  nodes: Overrides by name or pattern, such as r2-*. Where levels is a list, the nodes by path, such as r1/a.
  names: Names the generated nodes as that service does.
NodeEditSection:
  labels: More labels. A level's name stands for its label, and null removes one.
NodeSection:
  taints: One or more of key=value:Effect. The effect is NoSchedule by default.
  ready: Its Ready condition.
  cordoned: Whether it is unschedulable.
  hostname: Its hostname label, if that is not its name.
  used: The requests of an unmanaged pod on it.
Step:
  refused: The step's update is refused. A word in place of true, such as a field's name, is one that the refusal holds.
  expect: Promises that every correct build keeps, by job or job/podset. A bare word is short for state.
  heuristic: What the pinned release happens to do, in the form of expect. On another build a miss is only listed.
Template:
  resources: Requests and limits of the one container. One cpu by default.
  required: A level, of which one domain must hold all the pods.
  preferred: A level, of which as few domains as possible should hold the pods.
  unconstrained: The pods are placed, at no particular level.
  slices: "The size of a slice at each level, from coarse to fine, such as {rack: 4, host: 2}."
  group: true, or a name. Pod sets of one group are placed as one.
  nodeSelector: Labels that a node must have.
  affinity: For each label, the values that a node may have.
  prefers: Preferred node affinity.
  tolerations: One or more of key, key=value or key=value:Effect, or Kubernetes' own mappings.
  devices: By DeviceClass, how many devices each pod claims.
  hostPort: A TCP port of the host that the container takes.
  annotations: Raw annotations of the pods.
  spec: Merged into the pod's spec as it stands.
Preference:
  weight: How much it counts.
  labels: For each label, the values that are preferred.
JobSection:
  priority: Its priority. A class of that value is made for it.
  namespace: Its namespace.
  manifest: Merged into the job's manifest as it stands.
Sized:
  pods: How many pods.
