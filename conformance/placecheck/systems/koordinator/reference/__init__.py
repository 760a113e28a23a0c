"""A model of koord-scheduler v1.8.0, written to be read as its specification."""
