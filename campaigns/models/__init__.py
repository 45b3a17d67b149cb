from campaigns.models.campaign import Campaign, Invite, Membership
from campaigns.models.document import Document
from campaigns.models.importing import ImportProgress
from campaigns.models.log import Entry, Mention
from campaigns.models.mansion import Mansion
from campaigns.models.notebook import Page, PageLink, PageListing
from campaigns.models.party import Party
from campaigns.models.picture import Picture
from campaigns.models.record import Record, Scene
from campaigns.models.webhook import DiscordMessage, Webhook

__all__ = [
    "Campaign",
    "DiscordMessage",
    "Document",
    "Entry",
    "ImportProgress",
    "Invite",
    "Mansion",
    "Membership",
    "Mention",
    "Page",
    "PageLink",
    "PageListing",
    "Party",
    "Picture",
    "Record",
    "Scene",
    "Webhook",
]
