"""Control planes that outlive a run. The process that holds one is its *keeper*, and its folder is a *slot*."""
