"""The worker's front door: dispatch, saving, announcing, failure and recovery."""
