"""Everything in a campaign is made by an action, as in play, so it has its entry in the log."""

import factory

from bellpull.models import User
from campaigns.models import Campaign, Mansion, Party
from campaigns.play.access import Seat
from campaigns.play.perform import perform
from campaigns.setup.founding import found_campaign
from characters.models import Butler, Character, Maid, Master
from rules.common import editing
from rules.people import Role
from rules.sheets import Sheet

PASSWORD = "a-long-enough-password"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"account{n}")
    password = factory.django.Password(PASSWORD)


def seat_of(campaign, account=None):
    """With no account, the first GM's."""
    who = {"account": account} if account else {"role": Role.GM}
    return Seat.of(campaign.memberships.filter(**who).earliest("joined_at"))


class PlayedFactory(factory.django.DjangoModelFactory):
    """Arguments that a factory doesn't declare are fields of the sheet or the state."""

    class Meta:
        abstract = True

    @classmethod
    def _build(cls, model_class, **values):
        raise factory.errors.UnsupportedStrategy("Only an action makes this, so use create().")


class CampaignFactory(PlayedFactory):
    class Meta:
        model = Campaign

    gm = factory.SubFactory(UserFactory)
    game = "maid"
    name = factory.Sequence(lambda n: f"Campaign {n}")

    @classmethod
    def _create(cls, model_class, gm, game, **values):
        return model_class.objects.get(id=found_campaign(gm, game, values).campaign.id)


class MansionFactory(PlayedFactory):
    """A campaign is founded with its one mansion, so this edits that."""

    class Meta:
        model = Mansion

    campaign = factory.SubFactory(CampaignFactory)
    by = None

    @classmethod
    def _create(cls, model_class, campaign, by, **values):
        edit = {"kind": model_class.KIND, "id": campaign.mansion.id, "values": values}
        perform(seat_of(campaign, by), editing.edit, edit)
        campaign.refresh_from_db()
        return campaign.mansion


class CreatedFactory(PlayedFactory):
    """What the `create` action makes. `by` is the account that does it."""

    class Meta:
        abstract = True

    by = None

    @classmethod
    def _create(cls, model_class, campaign, by, **values):
        kind = Sheet.stored_as if issubclass(model_class, Character) else model_class.KIND
        entry = perform(seat_of(campaign, by), editing.create, {"kind": kind, "values": values})
        return model_class.objects.get(id=entry.result["id"])


class PartyFactory(CreatedFactory):
    class Meta:
        model = Party

    class Params:
        members = ()

    campaign = factory.SubFactory(CampaignFactory, game="d20")
    name = factory.Sequence(lambda n: f"Party {n}")
    characters = factory.LazyAttribute(lambda party: [each.id for each in party.members])


class CharacterFactory(CreatedFactory):
    """A character of any game: by default, of that game's first kind."""

    class Meta:
        model = Character

    campaign = factory.SubFactory(CampaignFactory)
    kind = factory.LazyAttribute(lambda character: next(iter(character.campaign.rules.kinds)))
    name = factory.Sequence(lambda n: f"Character {n}")

    @classmethod
    def _adjust_kwargs(cls, **values):
        owner = values.get("owner")
        return values | {"owner": owner.id} if isinstance(owner, User) else values


class MaidFactory(CharacterFactory):
    class Meta:
        model = Maid

    kind = Maid.KIND


class ButlerFactory(CharacterFactory):
    class Meta:
        model = Butler

    kind = Butler.KIND


class MasterFactory(CharacterFactory):
    class Meta:
        model = Master

    kind = Master.KIND
