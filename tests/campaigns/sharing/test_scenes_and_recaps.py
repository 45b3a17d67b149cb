"""A whole scene, or a session's recap, for a forum."""


def test_a_scene_is_copied_as_everyone_reads_it(group, odile):
    hall = group.gm.do("start-scene", name="Hall", description="Dawn.")["scene"]
    group.owner.do("post", character=odile, text="*Good* morning.\n:::secret\nArsenic")
    group.gm.do("post", text="Psst", to=[group.owner.id])
    group.gm.do("undo", entry=group.gm.do("post", text="Oops")["seq"])
    group.gm.do("edit", kind="character", id=odile, values={"stress": 1})
    text = group.gm.get("copy/", scene=hall).json()["text"]
    assert text.endswith("[i]Good[/i] morning.")
    assert "A new scene: Hall\nDawn." in text
    assert "Good" in group.gm.page("copy/", scene=hall).text


def test_a_private_scene_is_not_copied(group, odile):
    attic = group.gm.do("start-scene", name="Attic", private=True, characters=[odile])["scene"]
    asked = (each.get("copy/", scene=attic) for each in (group.gm, group.owner, group.other))
    assert [each.status_code for each in asked] == [409, 409, 404]


def test_a_recap_is_copied_without_what_is_hidden(group, odile):
    ghost = group.gm.character("npc", "Ghost", hidden=True)
    group.gm.do("start-session", name="Monday")
    for sheet in (odile, ghost):
        group.gm.do("edit", kind="character", id=sheet, values={"stress": 3})
    group.gm.do("end-session", summary="**Eels.**")
    session = group.gm.get("sessions/").json()["results"][0]["id"]
    text = group.gm.get("copy/", session=session).json()["text"]
    assert text == "[b]Monday[/b]\n\n[b]Eels.[/b]\n\n• [b]Odile[/b]: Stress 0 → 3"
