"""Everything that UNO says."""
