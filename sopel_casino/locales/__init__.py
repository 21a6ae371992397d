"""The languages: a folder for each, with its gettext catalogue."""
