import secrets
import string

from django.db import models

LENGTH = 12


def new_id() -> str:
    """Opaque and unguessable. It starts with a letter, so nothing takes it for a number."""
    rest = (secrets.choice(string.ascii_lowercase + string.digits) for _ in range(LENGTH - 1))
    return secrets.choice(string.ascii_lowercase) + "".join(rest)


class OpaqueIdModel(models.Model):
    id = models.CharField(primary_key=True, max_length=LENGTH, default=new_id, editable=False)

    class Meta:
        abstract = True
