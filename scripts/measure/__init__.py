"""The measurements: speed, mutation and history."""
