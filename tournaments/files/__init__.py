"""A tournament as files: spreadsheets, and an export that another install can import."""
