"""A proxy between the scheduler and the local API server, which misbehaves as steps say."""
