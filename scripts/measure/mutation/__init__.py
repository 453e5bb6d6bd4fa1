"""Measures the suite by the faults that it finds in parsers. docs/mutation.md explains it."""
