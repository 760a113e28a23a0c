name: Unlike pods that fit in only one way may be refused, and those that fit in none always are
system: autoscaler
covers: [unlike-pods]
cluster: 
  levels: [host]
  nodes: {small: {cpu: 1}, large: {cpu: 2}}
steps:
  - submit: {request: never, podSets: {one: {pods: 2}, two: {resources: {cpu: 2}}}}
    expect: {never: pending}
  - submit: {request: either, podSets: {one: {}, two: {resources: {cpu: 2}}}}
    expect: {either: [admitted, pending]}
  - delete: either
  - submit: {request: always, podSets: {two: {resources: {cpu: 2}}, one: {}}}
    heuristic: {always: admitted}
