"""What each topic asks the sweeper to do, as (seconds between runs, function)."""
