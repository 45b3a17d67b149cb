"""All that shared code knows of a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol

from rules.actions import Action, Result
from rules.campaign import CampaignState, with_settings
from rules.errors import Invalid, Unknown
from rules.fields import Json, Model
from rules.house_rules import HouseRules
from rules.log import LogEntry
from rules.play import Play
from rules.records import Record
from rules.sheets import Sheet
from rules.store import Row
from rules.text import _
from rules.visibility import SeenEntry

if TYPE_CHECKING:
    from rules.library.entries import LibraryEntry
    from rules.library.vocabulary import Vocabulary

LIBRARY = "library"  # how its entries are stored
# What every game has. Named and not imported, since they are written as a game is, on top of this.
SHARED = ("rules.common", "rules.tables", "rules.writing", "rules.notebook")

Context = Callable[[Play], Json]


def no_context(play: Play) -> Json:
    return {}


@dataclass(frozen=True)
class Page:
    """A page of the game's own, drawn live from `<game>/pages/<slug>.html`."""

    slug: str
    title: str
    context: Context = no_context  # pass records through `play.show`
    gm_only: bool = False
    shortcut: str = ""  # the key that takes the GM there
    icon: str = "map"  # from static/icons.svg
    foremost: bool = False  # it is among the few places in a phone's bottom bar


@dataclass(frozen=True)
class Part:
    """A piece of a page, in `<game>/parts/<slug>.html`, that is drawn and sent by itself."""

    slug: str
    context: Callable[[Play, str], Json]  # given the id that the page passed, so use `play.get`


class Stage(Protocol):
    """Where a game plays out its demo. `gm`, `player` and `guest` are account ids."""

    gm: str
    player: str
    guest: str

    def do(self, by: str, action: str | Action[Any, Any], /, **body: Any) -> Json:
        """Perform an action, and return its result with the entry's `seq` added."""

    def add(self, by: str, stored_as: str, /, **values: Any) -> str:
        """Make a record, and return its id."""

    def edit(self, stored_as: str, record_id: str = "", /, **values: Any) -> None:
        """Edit a record as the GM. A `single` one needs no id."""

    def picture(self, name: str) -> str | None:
        """Add one of `campaigns/demo/pictures/`, and return its id, if pictures are kept."""


@dataclass(frozen=True)
class Demo:
    name: str
    play_out: Callable[[Stage], None]


@dataclass(frozen=True)
class Library:
    """What a game's GM can keep in the library, and how the game reads its mechanics."""

    kinds: tuple[type["LibraryEntry"], ...]
    vocabulary: Callable[[Play], "Vocabulary"]
    starters: Callable[[], list[Json]] = list  # what every campaign begins with


@dataclass(frozen=True)
class Definable:
    """For a game that its GM defines: how that definition goes in a pack."""

    read: Callable[[Play], Model]
    write: Callable[[Play, Json], list[str]]  # gives what changed, in words


@dataclass(frozen=True)
class Game:
    key: str  # also the name of its package, and of its folder of templates
    name: str
    blurb: str
    rules_text: str  # Markdown, for the rules page
    sheets: tuple[type[Sheet], ...]
    actions: tuple[Action[Any, Any], ...]  # the first is its everyday roll
    records: tuple[type[Record], ...] = ()
    settings: tuple[str, ...] = ()  # the optional shared ones that it uses
    pages: tuple[Page, ...] = ()
    dashboard: Context = no_context
    set_up: Callable[[Play], None] | None = None  # run when a campaign is made
    demo: Demo | None = None
    memorable: Callable[[SeenEntry], bool] | None = None  # more turning points for a recap
    own_settings: type[Model] | None = None  # a rule reads them with `play.settings`
    parts: tuple[Part, ...] = ()
    dashboard_views: tuple[Page, ...] = ()  # the GM's, drawn from `<game>/dashboard/<slug>.html`
    house_rules: type[HouseRules] | None = None  # a rule reads them with `play.house_rules`
    library: Library | None = None
    definable: Definable | None = None

    @property
    def _shared(self) -> list[Any]:
        optional = {"rules.common.house_rules": self.house_rules, "rules.library": self.library}
        return [import_module(name) for name in (*SHARED, *filter(optional.get, optional))]

    @cached_property
    def all_actions(self) -> dict[str, Action[Any, Any]]:
        shared = (action for module in self._shared for action in module.ACTIONS)
        return {action.name: action for action in (*self.actions, *shared)}

    @cached_property
    def all_records(self) -> dict[str, type[Record]]:
        shared = (model for module in self._shared for model in module.RECORDS)
        return {model.stored_as: model for model in (*shared, self._campaign, *self.records)}

    @property
    def _campaign(self) -> type[CampaignState]:
        """The API has one shape for campaigns, so each takes the settings of every game."""
        games = (*import_module("rules.games").GAMES.values(), self)
        return with_settings(*dict.fromkeys(g.own_settings for g in games if g.own_settings))

    @property
    def setting_names(self) -> tuple[str, ...]:
        """Those that its GM is offered."""
        own = self.own_settings.model_fields if self.own_settings else ()
        return ("typed_dice", "lock_numbers", *self.settings, *own)

    @cached_property
    def kinds(self) -> dict[str, type[Sheet]]:
        return {sheet.kind_key(): sheet for sheet in self.sheets}

    @cached_property
    def library_kinds(self) -> dict[str, type["LibraryEntry"]]:
        return {each.kind_key(): each for each in (self.library.kinds if self.library else ())}

    def starter_library(self) -> list["LibraryEntry"]:
        starters = self.library.starters() if self.library else []
        return [self.library_kinds[each["kind"]].model_validate(each) for each in starters]

    @property
    def package(self) -> str:
        return f"rules.{self.key}"

    @property
    def everyday_roll(self) -> Action[Any, Any]:
        return self.actions[0]

    @property
    def askable(self) -> list[Action[Any, Any]]:
        """What the GM can ask players to roll."""
        return [action for action in self.all_actions.values() if action.requestable]

    def action(self, name: str) -> Action[Any, Any]:
        if name not in self.all_actions:
            message = _("This campaign has no action named “{name}”.", name=name)
            if (own := f"{self.key}/{name}") in self.all_actions:
                message += " " + _("Did you mean “{name}”?", name=own)
            raise Unknown(message)
        return self.all_actions[name]

    def result_of(self, entry: LogEntry | SeenEntry) -> Result | None:
        action = self.all_actions.get(entry.carried_out)
        return action.result_of(entry) if action else None

    def model(self, stored_as: str, data: Json) -> type[Record]:
        """The class for a record. A character's depends on its kind, as a library entry's does."""
        if stored_as != Sheet.stored_as and stored_as not in self.all_records:
            raise Unknown(_("{game} keeps no “{kind}”.", game=self.name, kind=stored_as))
        if stored_as not in (Sheet.stored_as, LIBRARY):
            return self.all_records[stored_as]
        kinds: Mapping[str, type[Record]] = (
            self.library_kinds if stored_as == LIBRARY else self.kinds
        )
        kind = data.get("kind")
        if not isinstance(kind, str) or kind not in kinds:
            message = _("The kind must be one of: {kinds}.", kinds=", ".join(kinds))
            raise Invalid(message, field="kind")
        return kinds[kind]

    def revive(self, row: Row) -> Record:
        model = self.model(row.stored_as, row.data)
        return model.model_validate({**model.upgrade(row.data, row.schema_version), "id": row.id})
