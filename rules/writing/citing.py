"""Works out whom a post's words mention, and what they link to and show."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice

from rules.campaign import Member, Scene
from rules.draft import shared_in
from rules.errors import Invalid
from rules.log import LogEntry, target
from rules.passages import Cited, Link, Mentioned, ShownPicture
from rules.people import ANY_MEMBER, Actor, Role, Sight
from rules.pictures import picture_topic, visible_picture
from rules.play import Play
from rules.sheets import Sheet
from rules.store import TitleStore
from rules.text import _
from rules.writing import syntax

MOST_PAIRS = 200  # rolls and links together
MOST_MENTIONS = 200
MOST_PICTURES = 20
MENTION = "mention"


def mention_topic(account_id: str) -> str:
    """What an entry is filed under, if it mentions the account in words that they may read."""
    return target(MENTION, account_id)


def notify(play: Play, accounts: Iterable[str | None]) -> None:
    """Tell these players of the entry, as a mention would."""
    for member in (play.players.get(each or "") for each in accounts):
        if member and member.id != play.actor.id:
            play.file_under(mention_topic(member.id), member)


class Names:
    """Only what every member knows of, since a link or a mention shows that a thing exists."""

    def __init__(self, play: Play, settled: Mapping[str, ShownPicture | None] = {}) -> None:
        """`settled` has the pictures that an edit leaves as they were, shown or not."""
        self.play = play
        self._pictures = dict(settled)
        self._looked_up = 0

    def cited_in(self, text: str) -> Cited:
        names = (syntax.name_and_label(each)[0] for each in syntax.insides(text, MOST_PAIRS))
        words = syntax.outside_code(text)
        shown = (self._picture(found[2]) for found in syntax.PICTURE.finditer(words))
        found = Cited(
            mentions=list(self._mentions(words)),
            links=[self.links[name] for name in names if name in self.links],
            pictures=list(filter(None, shown)),
        )
        return Cited.together([found])

    @cached_property
    def _cast(self) -> list[Sheet]:
        return [sheet for sheet in self.play.all(Sheet) if sheet.sight(ANY_MEMBER)]

    @cached_property
    def links(self) -> dict[str, Link]:
        """Of two with one name, a character goes before a scene, and the newer before the older."""
        scenes = [scene for scene in self.play.all(Scene) if scene.sight(ANY_MEMBER)]
        found = [Link(name=syntax.folded(s.name), kind="scene", id=s.id) for s in scenes]
        found += [Link(name=syntax.folded(s.name), kind="character", id=s.id) for s in self._cast]
        return {link.name: link for link in found}

    def has(self, name: str) -> bool:
        """Whether [[name]] leads anywhere for the writer."""
        store = self.play.store
        titled = store.titled(name) if isinstance(store, TitleStore) else ()
        pages = filter(None, (self.play.find_any("page", each) for each in titled))
        return name in self.links or any(page.sight(self.play.actor) for page in pages)

    @cached_property
    def _accounts(self) -> dict[str, list[str]]:
        """Whom each name tells. A first name will do, if only one character has it."""
        members = self.play.all(Member)
        gms = [each.id for each in members if each.role is Role.GM]
        by_first_name: dict[str, list[Sheet]] = {}
        for sheet in self._cast:
            by_first_name.setdefault(sheet.name.split(" ")[0], []).append(sheet)
        sheets = {name: some[0] for name, some in by_first_name.items() if len(some) == 1}
        sheets |= {sheet.name: sheet for sheet in self._cast}
        players = {name: [sheet.owner] if sheet.owner else gms for name, sheet in sheets.items()}
        # Members first, so that of two names that differ only in case, theirs is found.
        own = {each.username: [each.id] for each in members}
        return own | players | own

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in sorted(self._accounts, key=len, reverse=True):
            found.setdefault(syntax.folded(name[0]), []).append(name)
        return found

    def _mentions(self, words: str) -> Iterator[Mentioned]:
        for sign in islice(syntax.AT_SIGN.finditer(words), MOST_MENTIONS):
            likely = self._by_initial.get(syntax.folded(words[sign.end()]), [])
            if name := syntax.name_at(words, sign.end(), likely):
                yield from (Mentioned(name=name, account=each) for each in self._accounts[name])

    def _picture(self, picture_id: str) -> ShownPicture | None:
        if picture_id not in self._pictures:
            self._looked_up += 1
            if self._looked_up > MOST_PICTURES:
                message = _("One post can show {limit} pictures at most.", limit=MOST_PICTURES)
                raise Invalid(message, field="text")
            found = visible_picture(self.play, picture_id)
            self._pictures[picture_id] = (
                ShownPicture(id=found.id, width=found.width, height=found.height) if found else None
            )
        return self._pictures[picture_id]


def reader(play: Play, account_id: str) -> Actor | None:
    member = play.member(account_id)
    return member.actor if member else None


def _whispered_to(play: Play, entry: LogEntry) -> Iterable[str]:
    """A whisper tells its readers as a mention does. One that names nobody is to the GMs."""
    if not entry.is_secret or shared_in(entry.scene) in entry.about:
        return ()
    gms = (each.id for each in play.all(Member) if each.role is Role.GM)
    return entry.readers or (gms if entry.by in play.players else ())


def file_post(play: Play, entry: LogEntry) -> None:
    """Once its audience is known: drop the mentions that would not be read, and index the rest."""
    topics = {mention_topic(each) for each in _whispered_to(play, entry) if each != entry.by}
    for secret in (None, *entry.secrets):
        if (cited := secret.cited if secret else entry.cited) is None:
            continue
        cited.mentions = [
            each
            for each in cited.mentions
            if (who := reader(play, each.account))
            and entry.sight(who) >= Sight.OPEN
            and (secret is None or entry.shares(secret, who))
        ]
        topics |= {mention_topic(m.account) for m in cited.mentions if m.account != entry.by}
        topics |= {picture_topic(each.id) for each in cited.pictures}
    if entry.cited == Cited():
        entry.cited = None
    if entry.speaker and entry.speaker.face:
        topics.add(picture_topic(entry.speaker.face))
    earlier = (mention_topic(""), picture_topic(""))
    entry.about = sorted(topics | {each for each in entry.about if not each.startswith(earlier)})
