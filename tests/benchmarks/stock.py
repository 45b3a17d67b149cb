"""The same product on Django's own ASGI handler: `python -m tests.benchmarks.stock PORT`."""

import os
import sys

import uvicorn
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "bellpull.settings"
settings.DATABASES["default"]["CONN_MAX_AGE"] = 0  # as Django's manual requires under ASGI
uvicorn.run(
    get_asgi_application(),
    port=int(sys.argv[1]),
    lifespan="off",
    log_level="error",
    timeout_keep_alive=30,
)
