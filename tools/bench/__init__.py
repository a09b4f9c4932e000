"""Benchmarks. They aim only at a platform that they start themselves, and stop by themselves."""
