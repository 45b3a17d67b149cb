import pytest

from campaigns.log.reading import latest
from characters.history import HISTORY, recent_history
from tests.factories import seat_of


@pytest.mark.parametrize("audience", ["everyone", "gm", "blind"])
def test_a_sheets_history_is_the_end_of_her_log_for_every_reader(group, odile, audience):
    group.other.character(name="Bryony")
    for n in range(HISTORY + 2):
        said = group.owner.do("post", character=odile, text=f"Line {n}")["seq"]
        group.other.do("post", text="Not about her")
    group.owner.do("edit-post", entry=said, text="Second thoughts")
    group.owner.do("maid/check", character=odile, attribute="skill", audience=audience)
    for reader in (group.owner, group.other, group.gm):
        seat = seat_of(group.campaign, reader.account)
        found = recent_history(seat, odile)
        assert len(found) == HISTORY
        assert found == latest(seat, character=odile, limit=HISTORY).entries[::-1]
