"""A character's portrait and faces, as its export holds them: in Base64."""

from base64 import b64decode, b64encode
from dataclasses import dataclass

from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.pictures import keeping
from campaigns.pictures.redraw import SMALL, SQUARE, WHOLE
from campaigns.pictures.serving import picture_bytes
from campaigns.pictures.uploads import Drawn, draw
from campaigns.play.access import Seat
from characters.models import Portrait
from characters.portraits import Crop, current_portrait, save_portrait
from rules.errors import Invalid
from rules.fields import Json, Model, Name
from rules.looks import MOST_FACES, Face
from rules.validation import parse
from rules.visibility import Seen


class FaceImage(Model):
    name: Name
    image: str


class Packed(Model):
    portrait_image: str | None = None
    portrait_whole: str | None = None
    portrait_crop: Crop = Crop()
    face_images: list[FaceImage] = Field([], max_length=MOST_FACES)


def packed_pictures(seat: Seat, sheet: Seen) -> Json:
    packed: Json = {}
    if portrait := current_portrait(seat, sheet.id):
        packed["portrait_image"] = b64encode(portrait.image).decode()
        if portrait.picture:
            packed["portrait_whole"] = b64encode(portrait.picture.image).decode()
            packed["portrait_crop"] = portrait.crop
    for face in getattr(sheet, "faces", ()):
        # The small size is all that a post shows, and twelve whole ones wouldn't fit the file.
        if isinstance(face, Face) and (image := picture_bytes(seat, face.picture, small=True)):
            each = {"name": face.name, "image": b64encode(image).decode()}
            packed.setdefault("face_images", []).append(each)
    return packed


@dataclass(frozen=True)
class SheetPictures:
    """Drawn before the import's transaction, so that nobody waits on the decoding."""

    square: list[Drawn]
    whole: list[Drawn]
    crop: Crop
    faces: list[tuple[str, list[Drawn]]]

    @classmethod
    def read(cls, exported: Json) -> "SheetPictures":
        packed = parse(Packed, {k: v for k, v in exported.items() if k in Packed.model_fields})
        return cls(
            _drawn(packed.portrait_image, "portrait_image", SQUARE),
            _drawn(packed.portrait_whole, "portrait_whole", WHOLE, SMALL),
            packed.portrait_crop,
            [(f.name, _drawn(f.image, "face_images", WHOLE, SMALL)) for f in packed.face_images],
        )

    def keep_faces(self, seat: Seat) -> Json:
        """The values for the new sheet."""
        faces = [{"name": n, "picture": keeping.keep(seat, *sizes).id} for n, sizes in self.faces]
        return {"faces": faces} if faces else {}

    def put_up_portrait(self, seat: Seat, character_id: str) -> None:
        # A repeated request finds it already there.
        if self.square and not Portrait.objects.filter(character=character_id).exists():
            sizes = (self.whole[0], self.whole[1]) if self.whole else None
            save_portrait(seat, character_id, self.square[0].webp, self.crop, sizes)


def _drawn(encoded: str | None, field: str, *cuts: str) -> list[Drawn]:
    try:
        return [] if encoded is None else draw(b64decode(encoded), *cuts)
    except ValueError:
        message = _("A portrait or a face in that file is not a picture in Base64.")
        raise Invalid(message, field=field) from None
