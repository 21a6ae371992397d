"""What every command is served with: the policy, the stored choices and a unit of work."""
