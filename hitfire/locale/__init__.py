"""The translations, with a folder for each language. docs/translating.md explains them."""
