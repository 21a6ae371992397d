"""Series that are played from stacks: free tables, cash tables and tournaments."""
