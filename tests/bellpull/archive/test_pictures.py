import pytest

from campaigns.models import Picture
from campaigns.pictures import keeping
from tests.bellpull.archive.files import import_zip, saved, unzipped, zipped
from tests.campaigns.pictures.files import added, colour_at, halves, opened
from tests.characters.test_portraits import upload
from tests.people import Group

CROP = {"x": 1.0, "y": 0.5, "size": 0.5}


@pytest.fixture
def face(group, odile):
    picture = added(group.owner)
    group.owner.patch(odile, faces=[{"name": "Cross", "picture": picture}], colour="jade")
    upload(group.owner, odile, halves())
    group.owner.api.post(f"/api/v1/characters/{odile}/portrait/crop/", CROP)
    return picture


def check_looks(api, campaign, sheet):
    [face], portrait = sheet["faces"], sheet["portrait_url"]
    assert (face["name"], sheet["colour"]) == ("Cross", "jade")
    assert opened(api.get(f"{campaign}pictures/{face['picture']}/").content).size == (60, 40)
    assert opened(api.get(f"{portrait}?whole=true").content).size == (200, 100)
    assert colour_at(opened(api.get(portrait).content), 0.1, 0.5) == "blue"
    assert api.get(f"{portrait}crop/").json() == CROP


def test_pictures_move_with_a_campaign_under_new_ids(group, face):
    group.owner.do("post", text=f"See ![me](picture:{face})\n:::secret\n![](picture:{face})")
    made = import_zip(group.outsider, saved(group.gm.get("export/"))).json()
    api, campaign = group.outsider.api, f"/api/v1/campaigns/{made['id']}/"
    [sheet] = api.get(f"{campaign}characters/").json()["results"]
    check_looks(api, campaign, sheet)
    new = sheet["faces"][0]["picture"]
    page = group.outsider.pages.get(f"/campaigns/{made['id']}/").text
    assert page.count(f'src="/campaigns/{made["id"]}/pictures/{new}/') == 2
    assert face not in str(unzipped(saved(api.get(f"{campaign}export/"))))


def test_a_characters_export_takes_its_pictures_along(group, odile, face):
    exported = group.owner.api.get(f"/api/v1/characters/{odile}/export/").json()
    there = Group(suffix="2")
    made = there.owner.api.post(f"{there.api}characters/", exported).json()
    check_looks(there.owner.api, there.api, made)
    read = group.owner.read(odile).json()
    assert there.owner.api.post(f"{there.api}characters/", read).json()["faces"] == []


def test_an_export_with_a_bad_picture_or_too_many_leaves_nothing(group, face, monkeypatch):
    files, name = unzipped(saved(group.gm.get("export/"))), f"pictures/{face}.webp"
    assert name in import_zip(group.gm, zipped(files | {name: b"words"})).json()["detail"]
    bare = {name: data for name, data in files.items() if not name.startswith("pictures/")}
    assert "crops.jsonl" in import_zip(group.gm, zipped(bare)).json()["detail"]
    monkeypatch.setattr(keeping, "QUOTA", 10)
    assert import_zip(group.gm, zipped(files)).status_code == 413
    assert not Picture.objects.exclude(campaign=group.id).exists()
