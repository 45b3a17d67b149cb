def test_a_session_and_its_recap_in_the_api_and_on_the_pages(group, odile):
    assert "Start a session" in group.gm.page("dashboard/").text
    started = group.gm.api.post(f"{group.api}sessions/", {"gm_notes": "The butler did it"})
    assert (started.status_code, started.json()["status"]) == (201, "running")
    route = f"sessions/{started.json()['id']}/"
    assert "Take a break" in group.gm.page("dashboard/").text
    group.owner.patch(odile, stress=3)
    assert group.owner.api.patch(group.api + route, {"status": "ended"}).status_code == 403
    assert group.gm.api.patch(group.api + route, {"status": "ended"}).json()["ended_at"]

    [changed] = group.other.get(f"{route}recap/").json()["changed"]
    assert changed["changes"] == [{"field": "stress", "from": 0, "to": 3, "text": "Stress 0 → 3"}]
    assert "Session 1" in group.other.page("sessions/").text
    shown = group.other.page(route).text
    assert "Stress 0 → 3" in shown
    assert "The butler did it" not in shown
    assert group.outsider.page(route).status_code == 404
