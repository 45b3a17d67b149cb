"""Counts work by function calls, which a busy machine doesn't change."""

from cProfile import Profile


def calls_made(work):
    with Profile() as profile:
        work()
    return sum(each.callcount for each in profile.getstats())
