"""What authors do with their bots besides submitting them: challenges, renaming and deleting."""
