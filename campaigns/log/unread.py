"""What a member has yet to read."""

from campaigns.models.log import EntryQuerySet
from campaigns.play.access import Seat
from campaigns.transactions import writing
from rules.campaign import Scene
from rules.imports.old_threads import import_thread


def unread(seat: Seat, scene: str | None = None) -> EntryQuerySet:
    fresh = seat.campaign.entries.known_to(seat.actor).told().filter(seq__gt=seat.read_seq)
    for read_scene, seq in seat.read_in_scenes.items():
        fresh = fresh.exclude(scene=read_scene, seq__lte=seq)
    if scene:
        fresh = fresh.addressed_to(seat.actor).filter(scene=scene)
    return fresh.exclude(by=seat.actor.id).exclude(action=import_thread.name).filter(imported=False)


def first_unread(seat: Seat, scene: str | None = None) -> int | None:
    return unread(seat, scene).order_by("seq").values_list("seq", flat=True).first()


def mark_read(seat: Seat, seq: int, scene: str = "") -> None:
    seq = min(seq, seat.campaign.seq)
    if scene:
        seat.play.get(Scene, scene)
    with writing():
        for mine in seat.campaign.memberships.select_for_update().filter(account=seat.actor.id):
            if scene:
                mine.read_in_scenes[scene] = max(seq, mine.read_in_scenes.get(scene, 0))
            else:
                mine.read_seq = max(seq, mine.read_seq)
            mine.read_in_scenes = {
                k: v for k, v in mine.read_in_scenes.items() if v > mine.read_seq
            }
            mine.save(update_fields=["read_seq", "read_in_scenes"])
