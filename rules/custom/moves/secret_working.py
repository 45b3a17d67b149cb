from rules.people import Actor, Sight
from rules.records import Record
from rules.text import _


class SecretWorking(Record):
    """Of a roll that reads a secret. It is a line of the entry, for those who may know that."""

    stored_as = "working"
    noun = _("working")

    name: str
    text: str
    reader: str | None = None

    @property
    def line_when_made(self) -> str:
        return _("in secret, {working}", working=self.text)

    @property
    def owner_id(self) -> str | None:
        return self.reader

    def sight(self, reader: Actor) -> Sight:
        if reader.is_gm:
            return Sight.GM
        return Sight.OWNER if reader.id == self.reader else Sight.NOTHING
