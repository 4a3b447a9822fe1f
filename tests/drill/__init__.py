"""The fault drill: `make drill`. docs/figures.md describes it."""
