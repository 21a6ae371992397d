"""Time at a table. It passes only for those who could read their lines and answer them."""
