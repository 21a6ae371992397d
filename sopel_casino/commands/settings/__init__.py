"""The commands that change a channel's settings and switches."""
