"""What developers run on the product: benchmark, chaos, conformance and the checks of the public surface."""
