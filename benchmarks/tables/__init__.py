"""`make bench`: what the tables cost in lines, time and memory. See docs/performance.md."""
