"""`bellpull` and `python manage.py`."""

import os
import sys
from importlib import import_module

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from bellpull import __version__
from bellpull.ownership import hand_over

USAGE = """\
Usage: bellpull COMMAND [options]

  serve     Serve the pages, the API and live updates
  adduser   Make an account, or a link to reset its password
  token     Print a new API token for an account
  backup    Save everything to one file, even while serving
  restore   Bring back everything in a backup

`bellpull COMMAND --help` lists a command's options. `bellpull help` adds Django's commands."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(f"bellpull {__version__}")
    elif arguments in ([], ["--help"], ["-h"]):
        print(USAGE)
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bellpull.settings")
        try:
            import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        except ImproperlyConfigured as fault:
            # Django would hide this behind "Unknown command".
            sys.exit(str(fault))
        try:
            execute_from_command_line()
        finally:
            hand_over(settings.DATA_FOLDER)
