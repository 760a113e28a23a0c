name: A hint that is no JSON, or has a field of the wrong type, keeps its pod unbound
system: koordinator
covers: [hint-syntax]
cluster:
  levels: {host: 1}
steps:
  - submit: {pod: a, annotations: {internal.scheduling.koordinator.sh/scheduling-hint: '{"preferredNodeNames": ["h1"'}}
    expect: {a: {state: pending, because: invalid}}
  - submit: {pod: b, annotations: {internal.scheduling.koordinator.sh/scheduling-hint: '{"nodeNames": "h1"}'}}
    expect: {b: {state: pending, because: invalid}}
  - submit: {pod: c}
    expect: {c: admitted}
