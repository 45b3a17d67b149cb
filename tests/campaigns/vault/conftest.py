from tests.campaigns.notebook.conftest import ada, bo, gm

__all__ = ["ada", "bo", "gm"]
