from bellpull.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.floor"
MIDDLEWARE = []
