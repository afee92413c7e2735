"""`python -m pager_live`, which launchers such as accelerate's need."""

from pager_live.cli.main import main

if __name__ == "__main__":
    main()
