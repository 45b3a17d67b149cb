"""Keeps the import paths of earlier releases working, with a `DeprecationWarning`.

It lives in `rules` because every other package imports that one.
"""

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType
from typing import Any

MOVED = {
    "bellpull.accounts": "bellpull.accounts.links",
    "bellpull.archive.rehearsal": "bellpull.archive.trial_render",
    "bellpull.errors": "bellpull.http.errors",
    "bellpull.forms": "bellpull.accounts.forms",
    "bellpull.mail": "bellpull.accounts.email",
    "bellpull.middleware": "bellpull.http.middleware",
    "bellpull.pages": "bellpull.http",
    "bellpull.pages.account": "bellpull.accounts.pages",
    "bellpull.pages.entering": "bellpull.accounts.sign_in",
    "bellpull.pages.health": "bellpull.http.health",
    "bellpull.pages.offline": "bellpull.http.offline",
    "bellpull.rate_limit": "bellpull.http.rate_limit",
    "bellpull.server.errands": "bellpull.server.background",
    "campaigns.access": "campaigns.play.access",
    "campaigns.addresses": "campaigns.views.links",
    "campaigns.api": "campaigns.views",
    "campaigns.api.base": "campaigns.views.api_requests",
    "campaigns.api.campaigns": "campaigns.setup.api",
    "campaigns.api.deleted": "campaigns.trash.api",
    "campaigns.api.invites": "campaigns.members.api",
    "campaigns.api.log": "campaigns.log.api",
    "campaigns.api.openapi": "campaigns.views.openapi",
    "campaigns.api.paging": "campaigns.views.paging",
    "campaigns.api.play": "campaigns.actions.api",
    "campaigns.api.records": "campaigns.records.api",
    "campaigns.api.sharing": "campaigns.sharing.api",
    "campaigns.api.tables": "campaigns.tables.api",
    "campaigns.api.view": "campaigns.views.api",
    "campaigns.api.webhooks": "campaigns.webhooks.api",
    "campaigns.deleted": "campaigns.trash.restoring",
    "campaigns.downloads": "campaigns.views.downloads",
    "campaigns.forms.actions": "campaigns.actions.forms",
    "campaigns.joining": "campaigns.members.joining",
    "campaigns.log": "campaigns.log.reading",
    "campaigns.markdown": "campaigns.text.markdown",
    "campaigns.pages": "campaigns.views",
    "campaigns.pages.acting": "campaigns.actions.pages",
    "campaigns.pages.asking": "campaigns.actions.request_roll",
    "campaigns.pages.base": "campaigns.views.pages",
    "campaigns.pages.home": "campaigns.home.pages",
    "campaigns.pages.members": "campaigns.members.pages",
    "campaigns.pages.posts": "campaigns.log.composer",
    "campaigns.pages.records": "campaigns.records.pages",
    "campaigns.pages.reference": "campaigns.reference.pages",
    "campaigns.pages.running": "campaigns.dashboard.pages",
    "campaigns.pages.sessions": "campaigns.sessions.pages",
    "campaigns.pages.sharing": "campaigns.sharing.pages",
    "campaigns.pages.table": "campaigns.log.pages",
    "campaigns.pages.tables": "campaigns.tables.pages",
    "campaigns.pages.webhooks": "campaigns.webhooks.pages",
    "campaigns.perform": "campaigns.play.perform",
    "campaigns.repeats": "campaigns.play.idempotency",
    "campaigns.search": "campaigns.log.search",
    "campaigns.snapshot": "campaigns.transactions",
    "campaigns.store": "campaigns.play.store",
    "campaigns.story": "campaigns.book.plain_log",
    "campaigns.tables": "campaigns.tables.importing",
    "campaigns.templatetags.ledger": "campaigns.templatetags.display",
    "campaigns.unread": "campaigns.log.unread",
    "characters.views": "characters.pages",
    "rules.common.amending": "rules.common.edit_and_reveal",
    "rules.common.casting": "rules.common.cast",
    "rules.common.enrolling": "rules.imports.cast",
    "rules.common.safety": "rules.common.pause_card",
    "rules.common.tables": "rules.tables",
    "rules.common.tables.files": "rules.imports.text_files",
    "rules.common.tables.reading": "rules.tables.reading",
    "rules.common.tables.rolling": "rules.tables.rolling",
    "rules.common.tables.rows": "rules.tables.rows",
    "rules.common.tables.table": "rules.tables.table",
    "rules.common.talk": "rules.common.posts",
    "rules.d20.afflicting": "rules.d20.afflict_and_cure",
    "rules.d20.afflictions": "rules.d20.sheet.afflictions",
    "rules.d20.battle.attacks": "rules.d20.battle.declare.attack_rules",
    "rules.d20.battle.board": "rules.d20.battle.view.board",
    "rules.d20.battle.chances": "rules.d20.battle.declare.odds",
    "rules.d20.battle.chart": "campaigns.templatetags.maps",
    "rules.d20.battle.declaring": "rules.d20.battle.declare.actions",
    "rules.d20.battle.deeds": "rules.d20.battle.state.deeds",
    "rules.d20.battle.lines": "rules.d20.battle.state.round_summary",
    "rules.d20.battle.menu": "rules.d20.battle.declare.menu",
    "rules.d20.battle.options": "rules.d20.battle.declare.form_options",
    "rules.d20.battle.page": "rules.d20.pages.battle",
    "rules.d20.battle.params": "rules.d20.battle.declare.params",
    "rules.d20.battle.plan": "rules.d20.battle.declare.plan",
    "rules.d20.battle.planning": "rules.d20.battle.declare.deed_rules",
    "rules.d20.battle.prompts": "rules.d20.battle.view.prompts",
    "rules.d20.battle.protection": "rules.d20.battle.declare.protector_odds",
    "rules.d20.battle.record": "rules.d20.battle.view.record",
    "rules.d20.battle.roster": "rules.d20.battle.state.roster",
    "rules.d20.battle.staging": "rules.d20.battle.setup.combatants",
    "rules.d20.battle.staging_options": "rules.d20.battle.setup.form_options",
    "rules.d20.battle.stances": "rules.d20.battle.state.stances",
    "rules.d20.battle.starting": "rules.d20.battle.setup.start",
    "rules.d20.battle.state": "rules.d20.battle.state.battle",
    "rules.d20.battle.turn": "rules.d20.battle.state.turn",
    "rules.d20.catching": "rules.d20.sheet.add_affliction",
    "rules.d20.checks": "rules.d20.rolls.checks",
    "rules.d20.comforts": "rules.d20.camp.condition_points",
    "rules.d20.fighter": "rules.d20.sheet.fighter",
    "rules.d20.gear": "rules.d20.sheet.gear",
    "rules.d20.modifiers": "rules.d20.sheet.modifiers",
    "rules.d20.packing": "rules.d20.camp.stash",
    "rules.d20.pages": "rules.d20.pages.party",
    "rules.d20.party": "rules.d20.sheet.party",
    "rules.d20.questions": "rules.d20.rolls.gm_questions",
    "rules.d20.resting": "rules.d20.camp.rests",
    "rules.d20.rolls": "rules.d20.rolls.attempt",
    "rules.d20.rounds": "rules.d20.battle.resolve",
    "rules.d20.rounds.blow": "rules.d20.battle.resolve.blow",
    "rules.d20.rounds.closing": "rules.d20.battle.resolve.burn_and_falls",
    "rules.d20.rounds.effects": "rules.d20.battle.resolve.effects",
    "rules.d20.rounds.ending": "rules.d20.battle.resolve.end_round",
    "rules.d20.rounds.attacks": "rules.d20.battle.resolve.attacks",
    "rules.d20.rounds.friendly_fire": "rules.d20.battle.resolve.friendly_fire",
    "rules.d20.rounds.opening": "rules.d20.battle.resolve.positions",
    "rules.d20.rounds.reckoning": "rules.d20.battle.resolve.round_state",
    "rules.d20.sheets": "rules.d20.characters",
    "rules.d20.treating": "rules.d20.camp.trauma_kit",
    "rules.maid.answers": "rules.maid.rolls.answers",
    "rules.maid.attributes": "rules.maid.sheets.attributes",
    "rules.maid.authority": "rules.maid.session_orders",
    "rules.maid.belongings": "rules.maid.item_actions",
    "rules.maid.bonds": "rules.maid.romance.bonds",
    "rules.maid.carrying": "rules.maid.sheets.item_uses",
    "rules.maid.chance": "rules.maid.generators",
    "rules.maid.chance.creation": "rules.maid.generators.characters",
    "rules.maid.chance.draws": "rules.maid.generators.weather",
    "rules.maid.chance.events": "rules.maid.generators.events",
    "rules.maid.chance.finds": "rules.maid.generators.finds",
    "rules.maid.chance.mansions": "rules.maid.generators.mansions",
    "rules.maid.chance.moving_in": "rules.maid.generators.fill_mansion",
    "rules.maid.chance.name_list": "rules.maid.generators.name_list",
    "rules.maid.chance.numbers": "rules.maid.generators.rolled_attributes",
    "rules.maid.chance.parts": "rules.maid.generators.sheet_parts",
    "rules.maid.chance.rerolls": "rules.maid.generators.rerolls",
    "rules.maid.chance.rulings": "rules.maid.generators.event_rulings",
    "rules.maid.chance.starters": "rules.maid.generators.starter_tables",
    "rules.maid.chance.wording": "rules.maid.generators.row_text",
    "rules.maid.checks": "rules.maid.rolls.checks",
    "rules.maid.contests": "rules.maid.rolls.contests",
    "rules.maid.explosion": "rules.maid.sheets.explosion",
    "rules.maid.favor": "rules.maid.favor.awards",
    "rules.maid.gathering": "rules.maid.rolls.group_roll",
    "rules.maid.household": "rules.maid.pages.mansion",
    "rules.maid.inhabitant": "rules.maid.sheets.inhabitant",
    "rules.maid.items": "rules.maid.sheets.item",
    "rules.maid.mansion": "rules.maid.sheets.mansion",
    "rules.maid.memorable": "rules.maid.turning_points",
    "rules.maid.moments": "rules.maid.romance.moments",
    "rules.maid.naming": "rules.maid.sheets.hidden_names",
    "rules.maid.power": "rules.maid.rolls.power",
    "rules.maid.prospects": "rules.maid.rolls.odds",
    "rules.maid.reasons": "rules.maid.favor.reasons",
    "rules.maid.roster": "rules.maid.rolls.participants",
    "rules.maid.seduction": "rules.maid.romance.seduction",
    "rules.maid.servant": "rules.maid.sheets.servant",
    "rules.maid.sheets": "rules.maid.sheets.kinds",
    "rules.maid.spending": "rules.maid.favor.spending",
    "rules.maid.standing": "rules.maid.pages.dashboard",
    "rules.maid.tally": "rules.maid.rolls.result",
    "rules.maid.uniform": "rules.maid.sheets.uniform",
    "rules.neko.history": "rules.neko.past_rolls",
    "rules.neko.owed": "rules.neko.offer_and_consequence",
}
OLD_PACKAGES = {old.rpartition(".")[0] for old in MOVED} & MOVED.keys()


def _new_module(old: str) -> ModuleType:
    message = f"{old} has moved to {MOVED[old]}."
    warnings.warn(message, DeprecationWarning, stacklevel=3)
    return import_module(MOVED[old])


def _forward_names(package: ModuleType) -> None:
    def __getattr__(name: str) -> Any:  # noqa: N807
        if name.startswith("__") or find_spec(f"{package.__name__}.{name}"):
            raise AttributeError(name)  # Python then imports it as a module.
        return getattr(_new_module(package.__name__), name)

    vars(package)["__getattr__"] = __getattr__


class _NowAPackage(SourceFileLoader):
    """A folder has taken the old module's name."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _forward_names(module)


class _Elsewhere(Loader):
    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in OLD_PACKAGES:
            _forward_names(module)
        else:
            # The very same module, so that patching one patches the other.
            sys.modules[module.__name__] = _new_module(module.__name__)


class Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _NowAPackage(name, spec.origin)
            return spec
        return ModuleSpec(name, _Elsewhere(), is_package=name in OLD_PACKAGES)


def install() -> None:
    sys.meta_path.insert(0, Finder())
