"""Measures the fuzzer by planted faults that the suite misses."""
