"""`python -m sapwood.tap`."""

from sapwood.tap.main import main

if __name__ == "__main__":
    main()
