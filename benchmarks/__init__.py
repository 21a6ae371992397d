"""Long checks and measurements, each run with `python -m benchmarks.<name>`."""
