"""Why a job went where it did, or why it waits and what would admit it."""
