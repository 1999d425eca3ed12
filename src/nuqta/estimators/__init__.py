"""Classical models in NumPy, stored as plain arrays."""
