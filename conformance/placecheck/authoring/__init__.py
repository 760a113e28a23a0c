"""Help with writing scenarios: a schema, a first draft, every mistake, the manifests, and exact expectations."""
