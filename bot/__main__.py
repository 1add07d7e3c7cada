"""`python -m bot` is the same as `railbird`."""

from bot.cli import main

if __name__ == "__main__":
    main()
