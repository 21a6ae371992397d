"""The edge that faces Sopel: reading lines, who is who, the worker and the outbox."""
