"""Other bots' score files: `reading` turns one into sheets, and `planning` decides what is new."""
