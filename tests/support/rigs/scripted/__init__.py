"""A small IRC server, on any clock, with the ways of Solanum, UnrealIRCd, ircu, hybrid or Ergo."""
