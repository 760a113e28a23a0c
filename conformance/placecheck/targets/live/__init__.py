"""Live targets. One driver runs every scenario; a target only provides the API server and the build."""
