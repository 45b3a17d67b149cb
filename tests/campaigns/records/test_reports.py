"""Records that only play changes, and the reports served beneath a record."""

import pytest
from drf_spectacular.generators import SchemaGenerator

from rules.campaign import Scene
from rules.fields import Model


class Billing(Model):
    headline: str


def billing(self, play) -> Billing:
    """The scene's name, for a poster."""
    play.require_gm("The poster is the GM's.")
    self.name = self.name.upper()
    return Billing(headline=self.name)


@pytest.fixture
def scene(group, monkeypatch):
    monkeypatch.setattr(Scene, "reports", ("billing",))
    monkeypatch.setattr(Scene, "billing", billing, raising=False)
    return group.gm.do("start-scene", name="Tea")["result"]["scene"]


def test_a_report_is_served_and_changes_nothing(group, scene):
    assert group.gm.get(f"scenes/{scene}/billing/").json() == {"headline": "TEA"}
    assert group.gm.get(f"scenes/{scene}/").json()["name"] == "Tea"


@pytest.mark.parametrize(
    ("who", "route", "status"),
    [
        ("owner", "scenes/{}/billing/", 403),
        ("outsider", "scenes/{}/billing/", 404),
        ("gm", "scenes/{}/stored/", 404),
        ("gm", "scenes/nothing/billing/", 404),
    ],
)
def test_a_report_is_refused(group, scene, who, route, status):
    assert group[who].get(route.format(scene)).status_code == status


def test_a_read_only_record_refuses_every_edit_by_hand(group, scene, monkeypatch):
    monkeypatch.setattr(Scene, "read_only", True)
    api, one = group.gm.api, f"{group.api}scenes/{scene}/"
    tries = [api.post(f"{group.api}scenes/", {"name": "Supper"}), api.patch(one), api.delete(one)]
    assert [each.status_code for each in tries] == [405] * 3
    assert group.gm.act("delete", kind="scene", id=scene).status_code == 409
    assert api.get(one).status_code == 200


def test_the_schema_types_reports_and_offers_no_writes(group, scene, monkeypatch):
    monkeypatch.setattr(Scene, "read_only", True)
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    scenes = {path: verbs for path, verbs in paths.items() if "/scenes/" in path}
    assert [list(verbs) for verbs in scenes.values()] == [["get"]] * 3
    report = scenes["/api/v1/campaigns/{campaign_id}/scenes/{scene_id}/billing/"]["get"]
    answer = report["responses"]["200"]["content"]["application/json"]["schema"]
    assert answer == {"$ref": "#/components/schemas/Billing"}
