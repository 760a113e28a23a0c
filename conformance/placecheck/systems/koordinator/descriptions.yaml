# What an editor shows for each field, by the section that declares it.
Scenario:
  koordinator: Koordinator's switches and network.
KoordinatorSection:
  gates: Feature gates.
  topology: The layers of the ClusterNetworkTopology, ending with host. By default the cluster's levels.
  hints: Whether the SchedulingHint plugin is on.
  maxHintNodes: How many of a hint's preferred nodes are tried.
  topologyManager: The flag enable-network-topology-manager.
  awareNetworkTopology: Coscheduling's argument of that name.
  enablePreemption: Coscheduling's argument of that name.
  defaultMatchPolicy: The match policy of a gang that states none.
HintSection:
  preferredNodeNames: Nodes to try first, in order.
  nodeNames: Nodes to keep to.
GangSection:
  name: The gang's name, which several jobs may share.
  minAvailable: Its minimum. By default all the job's pods.
  with: The other gangs of its group.
  podGroup: Makes a PodGroup in place of annotations.
  mode: Its mode.
  matchPolicy: Which pods count towards its minimum.
  waitingTime: How many seconds its pods wait for each other.
Template:
  hint: Koordinator's scheduling hint.
JobSection:
  gang: How its pods form a gang in Koordinator, or false for none.
