"""The costliest posts, each against prose of its length. Every text is new to the server."""

import asyncio
import re
from collections import defaultdict
from statistics import median
from time import perf_counter

from tests.benchmarks import world
from tests.clients import new_campaign
from tests.posts import COSTLY, LONGEST, prose

ROUNDS = 7


def run():
    pass
