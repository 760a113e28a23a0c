"""What happens around an admission: webhooks, jobs and their Workloads, ungating, and failed nodes."""
