#!/usr/bin/env python
from bellpull.cli import main

if __name__ == "__main__":
    main()
