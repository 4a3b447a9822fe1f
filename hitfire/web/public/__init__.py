"""The pages that anybody may read about tournaments."""
