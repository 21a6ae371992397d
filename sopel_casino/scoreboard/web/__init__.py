"""The leaderboards as one self-contained web page."""
