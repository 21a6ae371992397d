"""A small IRC server with the limits of Solanum, UnrealIRCd or ircu."""
