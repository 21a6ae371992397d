"""Gets lines to IRC at the server's own speed, and finds out whether they arrived.

A message waits in the `backlog` until the `courier` writes it, as fast as `pacing` allows and
when its `destinations` entry is open. It is then in `flight` until an echo, an error or the answer
to one of the `watch`'s probes settles its receipt. None of these touches a socket, a thread or a
clock: `link` is all that they know of the connection, and the `outbox` runs them.
"""
