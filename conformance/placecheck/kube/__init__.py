"""The part of Kubernetes that placement depends on."""
