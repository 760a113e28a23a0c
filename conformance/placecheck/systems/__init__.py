"""The systems under test, one package each."""
