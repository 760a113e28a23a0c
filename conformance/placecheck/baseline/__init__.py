"""A baseline: the changes, known issues and unsupported scenarios that a project has accepted of its build."""
