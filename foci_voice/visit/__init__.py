"""The set-up visit, and the health check for when something is wrong afterwards."""
