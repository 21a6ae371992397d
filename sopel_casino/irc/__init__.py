"""The edge that faces Sopel: handlers, who is who, the worker and the outbox."""
