"""The pytest plugin of placecheck.

The command line imports it before pytest starts, and it holds no assertions: PYTEST_DONT_REWRITE
"""
