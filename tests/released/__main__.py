"""`python -m tests.released` records what a release promises. Run it when one is made."""

import json
import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.released.promises import FOLDER, PROMISES  # noqa: E402

for name, promise in PROMISES.items():
    file = FOLDER / name
    file.write_text(json.dumps(promise.current(), indent=1) + "\n", encoding="utf-8")
    print(f"Wrote {file}")
