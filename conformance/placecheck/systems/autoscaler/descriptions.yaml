# What an editor shows for each field, by the section that declares it.
Scenario:
  autoscaler: Cluster Autoscaler's switches.
AutoscalerSection:
  gates: Feature gates.
  batching: Whether one loop checks several requests.
  batchSize: The most requests in a batch.
  timebox: The most seconds for a batch.
  initialBackoff: Seconds until a refused request is first tried again.
  maxBackoff: The most seconds between two tries.
  instance: The name of this processor instance.
  maxNodesTotal: The most nodes in the cluster, or 0 for no limit.
  priorityCutoff: Pods of a lower priority take no room.
  qps: Requests a second to the API server.
Asking:
  pods: How many like pods are asked for.
  podSets: Unlike pods, by name.
  noRetry: It fails at once if there is no room.
  class: Its provisioning class.
  parameters: Its raw parameters.
RequestedPods:
  pods: How many pods.
Request:
  request: The name of a ProvisioningRequest.
Backlog:
  backlog: The name of requests that arrive together, as <name>-0 and so on.
  requests: How many like requests, or a list of unlike ones.
Several:
  count: How many requests of this sort.
