"""The offer to update the sheets that copied an entry, once it has changed."""

from collections.abc import Iterable

from rules.game import LIBRARY
from rules.play import Play
from rules.records import Answer, Prompt, Record
from rules.text import _


class Revision(Record):
    stored_as = "revision"
    noun = _("revision")
    public = False
    narrated = False

    entry: int
    source: str
    names: list[str]  # that its copies may have

    @property
    def waiting(self) -> bool:
        return True

    def prompts(self, play: Play) -> Iterable[Prompt]:
        if play.actor.is_gm and (source := play.find_any(LIBRARY, self.source)):
            answers = [
                Answer(
                    label=label, action="update-copies", params={"source": source.id, "yes": yes}
                )
                for label, yes in ((_("Update them"), True), (_("Leave them"), False))
            ]
            text = _("“{name}” has changed in the library, and some sheets have it as it was.")
            yield Prompt(
                kind="revision",
                text=text.format(name=source.title),
                entry=self.entry,
                answers=answers,
            )
