"""The server under load. `python -m benchmarks.load --help` says how to run it."""
