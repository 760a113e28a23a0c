"""The scenario language, and how it is spelled out into manifests and steps."""
