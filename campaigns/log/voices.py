"""The composer's choices: who speaks, in which scene, and who would read it."""

from campaigns.forms.audience import audience_choice, in_words
from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.regions.touched import field_of
from campaigns.views.cast import LISTED_BY, cast_page
from rules.campaign import CampaignState, Member, Scene
from rules.common.posts import post
from rules.fields import Json, Option
from rules.log import Audience
from rules.people import Role
from rules.sheets import Sheet
from rules.visibility import Seen
from rules.writing.checks import usual_checks

MOST_VOICES = 100
# A speaker's numbers change often, and have no bearing here.
READS = [
    *(each.stored_as for each in (CampaignState, Member, Scene)),
    *(field_of(Sheet.stored_as, each) for each in ("scene", "portrait", "colour", "faces")),
    *LISTED_BY,
]


def known_scene(seat: Seat, scene_id: str | None) -> Seen | None:
    scene = seat.play.find(Scene, scene_id)
    return seat.play.show(scene) if scene and scene.sight(seat.actor) else None


def page_scene(seat: Seat, scene_id: str) -> Json:
    """The one that was asked for, or the current one. With rooms, several are in play at once."""
    scene = known_scene(seat, scene_id or seat.play.campaign.scene)
    in_play = [each for each in seat.play.visible(Scene) if not (each.closed or each.hidden)]
    return {
        "scene": scene,
        "scene_is_gone": bool(scene_id) and scene is None,
        "has_rooms": any(each.characters and each.id != (scene and scene.id) for each in in_play),
    }


@region("voices", "composer/voices.html")
def voices(seat: Seat, scene_id: str, chosen: str) -> Json:
    """`chosen` is "speaker:scene", once the writer's choice is not what the page began with."""
    with seat.play.depending_only_on(*READS):
        return _voices(seat, scene_id, chosen)


def _voices(seat: Seat, scene_id: str, chosen: str) -> Json:
    play, me = seat.play, seat.actor
    cast = list(cast_page(seat, size=MOST_VOICES))
    speakers = {each.id: each for each in cast if each.editable}
    here = page_scene(seat, scene_id)
    usual = None if me.is_gm else _usual_speaker(list(speakers.values()), here["scene"])
    speaker_id, _colon, chosen_scene = chosen.partition(":")
    speaker = speakers.get(speaker_id) if chosen else usual
    if speaker and not scene_id:
        here["scene"] = known_scene(seat, play.whereabouts(play.get(Sheet, speaker.id)))
    where = chosen_scene if chosen else scene_id or (here["scene"] and here["scene"].id)
    trial = {"text": "…", "character": speaker and speaker.id, "scene": where or None}
    posted_in = known_scene(seat, where)
    members = [play.show(each) for each in play.all(Member)]
    return here | {
        "scene_id": scene_id,
        "drawn_for": chosen or f"{usual.id if usual else ''}:{where or ''}",
        "usual": usual,
        "speaker": speaker,
        "speakers": list(speakers.values()),
        "scenes": [play.show(each) for each in reversed(play.visible(Scene))],
        "closed": posted_in if posted_in and posted_in.closed else None,
        **_audiences(seat, trial, posted_in, cast, members),
        "others": [each for each in members if each.id != me.id],
        "names": [each.name for each in cast if not each.hidden],
        "checks": usual_checks(play) if speaker else [],
    }


def _audiences(
    seat: Seat, trial: Json, scene: Seen | None, cast: list[Seen], members: list[Seen]
) -> Json:
    """A private scene has whispers too, among those who are in it."""
    play, me = seat.play, seat.actor
    choice = audience_choice(play, post, trial)
    players = [each for each in members if each.id != me.id and each.role is not Role.GM]
    if not choice.words:
        return {"audiences": choice, "listeners": players}
    present = {each.owner for each in cast if scene and each.id in scene.characters}
    listeners = [each for each in players if each.id in present and scene and scene.private]
    aside = Option(Audience.GM.value, in_words(play, Audience.GM, []))
    if listeners and all(each.label != aside.label for each in choice.options):
        choice.options.insert(1, aside)
    # A whisper to the only other one there would be the same as speaking.
    return {"audiences": choice, "listeners": listeners if listeners[1:] else []}


def _usual_speaker(own: list[Seen], scene: Seen | None) -> Seen | None:
    taking_part = [each for each in own if scene and each.id in scene.characters]
    return next(iter(taking_part or own), None)
