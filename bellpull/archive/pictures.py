"""An export's pictures and portraits. On the way in, each is drawn afresh."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_STORED, ZipFile

from django.utils.translation import gettext as _

from bellpull.archive import format
from bellpull.archive.checking import validated
from bellpull.archive.unpacking import Unpacker, read_json
from campaigns.models import Campaign
from campaigns.pictures import keeping
from campaigns.pictures.redraw import SMALL, WHOLE
from campaigns.pictures.uploads import draw
from campaigns.transactions import writing
from campaigns.zips import blaming
from characters.models import Portrait
from characters.portraits import reencode
from rules.errors import Invalid, TooLarge
from rules.sheets import Sheet

LEEWAY = 1.5  # on the quota, since a picture may grow a little when it is drawn again


def write_pictures(archive: ZipFile, campaign: Campaign) -> None:
    pictures = campaign.pictures.order_by("created_at").values_list("id", flat=True)
    for picture_id in list(pictures):  # Their pixels are fetched singly, and never sorted.
        image = campaign.pictures.values_list("image", flat=True).get(id=picture_id)
        archive.writestr(f"{format.PICTURES}{picture_id}.webp", bytes(image), ZIP_STORED)
    crops = []
    for portrait in Portrait.objects.filter(character__campaign=campaign).iterator(20):
        name = f"{format.PORTRAITS}{portrait.character_id}/{portrait.id}.webp"
        archive.writestr(name, bytes(portrait.image))
        if portrait.picture_id:
            row = {"portrait": portrait.id, "picture": portrait.picture_id, "crop": portrait.crop}
            crops.append(format.Cropped.model_validate(row).model_dump_json() + "\n")
    if crops:
        archive.writestr(format.CROPS, "".join(crops))


def save_pictures(
    source: Unpacker, campaign: Campaign, uploader_id: str, ids: Mapping[str, str]
) -> None:
    pictures, used = source.pictures(), 0
    for old, name in pictures.items():
        with blaming(name):
            sizes = draw(source.read(name), WHOLE, SMALL)
            picture = keeping.new_picture(campaign, uploader_id, *sizes)
            picture.id, used = ids[old], used + picture.size
            if used > keeping.QUOTA * LEEWAY or len(pictures) > keeping.MOST_PICTURES:
                message = _("A campaign's pictures can take %(quota)d MB, and number %(most)d.")
                limits = {"quota": keeping.QUOTA >> 20, "most": keeping.MOST_PICTURES}
                raise TooLarge(message % limits)
        with writing():
            picture.save(force_insert=True)


def save_portraits(source: Unpacker, ids: Mapping[str, str], kinds: Mapping[str, str]) -> None:
    crops = _read_crops(source)
    for old, (character, name) in source.portraits().items():
        with blaming(name):
            owner = ids.get(character, "")
            if kinds.get(owner) != Sheet.stored_as:
                raise Invalid(_("This is the portrait of nobody in the campaign."))
            image = reencode(BytesIO(source.read(name)))
        portrait = Portrait(id=ids[old], character_id=owner, image=image)
        if cropped := crops.get(old):
            portrait.picture_id, portrait.crop = ids[cropped.picture], cropped.crop.model_dump()
        with writing():
            portrait.save(force_insert=True)


def _read_crops(source: Unpacker) -> dict[str, format.Cropped]:
    crops, portraits, pictures = {}, source.portraits(), source.pictures()
    for place, line in source.lines(format.CROPS) if format.CROPS in source.members else ():
        with blaming(place):
            cropped = validated(format.Cropped, read_json(line))
            if cropped.portrait not in portraits or cropped.picture not in pictures:
                raise Invalid(_("This portrait, or its whole picture, is missing from the zip."))
        crops[cropped.portrait] = cropped
    return crops
