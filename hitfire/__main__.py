import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` puts the working folder first, where a bot author's engine.py would hide ours.
    if Path(sys.path[0]) == Path.cwd() != Path(__file__).resolve().parents[1]:
        del sys.path[0]
    from hitfire.cli import main

    main()
