"""The generator of xmlassay's cases. docs/suite.md explains it."""
