"""Hidden pages, secret blocks and handouts."""

import json

from tests.campaigns.notebook.writers import Writer

PLOT = "The hall.\n\n:::secret\nA trapdoor to the [[Cellar]].\n:::\n\nA clock."


def test_a_hidden_page_is_in_no_list_link_pin_entry_or_clash(group, gm, ada):
    hall = gm.write("Hall", "Down to the [[Oubliette]].")
    secret = gm.write("Oubliette", "Under the [[Hall]].", hidden=True)
    gm.edit(hall, pins=[{"x": 0.5, "y": 0.5, "page": secret}])
    assert (gm[hall]["links"], gm[hall]["backlinks"], gm[hall]["version"]) == (
        [secret],
        [secret],
        2,
    )
    seen = ada[hall]
    assert (seen["links"], seen["backlinks"], seen["pins"], seen["version"]) == ([], [], [], 1)
    assert ada.titles() == ["Hall"]
    assert "Oubliette" not in json.dumps(ada.log())
    assert ada.open(secret).json() == ada.open("nothing").json()
    assert ada.change(secret, text="x").status_code == 404
    own = ada.write("Oubliette")
    assert ada[hall]["links"] == gm[hall]["links"] == [own]


def test_a_players_hidden_page_is_for_her_the_gm_and_those_she_names(group, gm, ada, bo):
    page = ada.write("Diary", hidden=True)
    assert (gm.titles(), ada.titles(), bo.titles()) == (["Diary"], ["Diary"], [])
    ada.edit(page, shown_to=[bo.id, group.spectator.id])
    assert bo[page]["shown_to"] == [bo.id]


def test_a_secret_block_leaves_no_trace(group, gm, ada):
    cellar, hall = gm.write("Cellar"), gm.write("Hall", "The hall.\n\nA clock.")
    before = ada[hall], ada[cellar], ada.log(), ada.texts(hall)
    gm.edit(hall, text=PLOT)
    assert (gm[hall]["text"], gm[cellar]["backlinks"]) == (PLOT, [hall])
    assert (ada[hall], ada[cellar], ada.log(), ada.texts(hall)) == before
    gm.edit(hall, text=PLOT.replace("trapdoor", "stair").replace("clock", "bell"))
    assert ada.texts(hall) == ["The hall.\n\nA clock.", "The hall.\n\nA bell."]
    assert not any(word in json.dumps(ada.log()) for word in ("trapdoor", "stair"))


def test_an_edit_leaves_whole_the_blocks_and_pins_that_its_maker_cannot_see(gm, ada):
    pin = {"x": 0.1, "y": 0.2, "page": gm.write("Cellar", hidden=True), "scene": None}
    hall = gm.write("Hall", PLOT, shared=True, pins=[pin])
    own = pin | {"page": hall}
    ada.edit(hall, text="Door.\n\nThe great hall.\n\nA clock.", pins=[own])
    assert gm[hall]["text"] == "Door.\n\n" + PLOT.replace("The hall", "The great hall")
    assert gm[hall]["pins"] == [own, pin]
    ada.api.post(f"{ada.root}{hall}/versions/1/restore/")
    assert (gm[hall]["text"], gm[hall]["pins"]) == (PLOT, [pin])


def test_a_block_is_for_whoever_wrote_it_and_not_for_the_pages_author(gm, ada, bo):
    page = ada.write("Journal", "Day one.\n:::secret\nAda's.\n:::", shared=True)
    bo.edit(page, append=":::secret\nBo's.")
    assert gm[page]["text"].count(":::secret owner\n") == gm[page]["text"].count(" other\n") == 1
    gm.edit(page, text=gm[page]["text"].replace("'s.", "'s own."))
    assert ada[page]["text"] == "Day one.\n:::secret\nAda's own.\n:::"
    assert bo[page]["text"] == "Day one.\n\n:::secret\nBo's own.\n:::"
    assert ada.log()[-1]["to"] == []


def test_showing_a_page_does_not_publish_its_past(group, gm, ada, bo):
    page = gm.write("Will", "All to the butler.", hidden=True)
    gm.edit(page, text="All to the cat.\n:::secret\nForged.")
    shown = gm.do("show-page", page=page, to=[ada.id])
    assert (shown["text"], shown["result"]["opening"]) == (
        "The GM shows “Will”.",
        "All to the cat.",
    )
    assert (ada.texts(page), ada[page]["version"]) == (["All to the cat."], 1)
    assert (ada.log()[-1]["seq"], bo.titles()) == (shown["seq"], [])
    gm.do("show-page", page=page)
    assert Writer(group.spectator).texts(page) == ["All to the cat."]
    gm.undo_last()
    assert (bo.titles(), ada.titles()) == ([], ["Will"])
    assert "Will" not in json.dumps(bo.log())


def test_one_secret_block_is_shown_to_one_player_and_then_to_all(gm, ada, bo):
    page = gm.write("Hall", f"{PLOT}\n:::secret\nIt is slow.\n:::", hidden=True)
    assert gm.act("show-page", page=page, secret=2).status_code == 409
    gm.do("show-page", page=page)
    assert gm.act("show-page", page=page, secret=3).status_code == 404
    assert gm.act("show-page", page=page, secret=2, version=1).status_code == 412
    assert (
        gm.do("show-page", page=page, secret=2, to=[ada.id])["result"]["opening"] == "It is slow."
    )
    assert ada[page]["text"] == "The hall.\n\nA clock.\n:::secret\nIt is slow.\n:::"
    assert bo[page]["text"] == "The hall.\n\nA clock."
    gm.do("show-page", page=page, secret=2)
    assert bo[page]["text"] == "The hall.\n\nA clock.\nIt is slow."


def test_a_line_that_is_made_secret_leaves_the_old_versions(gm, ada):
    page = gm.write("Hall", "The hall.\nThe butler did it.")
    gm.edit(page, text="The hall.\n:::secret\nThe butler did it.\n:::")
    assert ada.texts(page) == ["The hall.", "The hall."]
    assert gm.texts(page)[0] == "The hall.\nThe butler did it."


def test_undoing_a_handout_to_one_player_takes_its_words_back(gm, ada):
    gm.do("show-page", page=gm.write("Hall", PLOT), secret=1, to=[ada.id])
    assert "trapdoor" in json.dumps(ada.log())
    gm.undo_last()
    assert "trapdoor" not in json.dumps(ada.log())


def test_a_handout_can_be_taken_back_after_its_page_is_edited(gm, ada):
    page = gm.write("Will", "The cook did it.", hidden=True)
    shown = gm.do("show-page", page=page)
    gm.edit(page, text="Somebody did it.")
    gm.do("undo", entry=shown["seq"])
    assert (ada.titles(), "cook" in json.dumps(ada.log())) == ([], False)


def test_a_working_title_is_forgotten_unless_a_page_links_by_it(gm, ada):
    cook, maid = gm.write("Murderer", hidden=True), gm.write("Suspect", hidden=True)
    gm.write("Clues", "[[Suspect]]")
    gm.edit(cook, title="Cook", hidden=False)
    gm.edit(maid, title="Maid", hidden=False)
    assert ada[ada.write("Guesses", "[[Murderer]] [[Suspect]]")]["links"] == [maid]


def test_a_sentence_that_is_made_secret_leaves_the_old_versions(gm, ada):
    page = gm.write("Butler", "He is calm. He is the killer.")
    gm.edit(page, text="He is calm.\n:::secret\nHe is the killer.\n:::")
    assert ada.texts(page) == ["He is calm.", "He is calm."]


def test_a_handout_of_only_a_heading_shows_it(gm):
    shown = gm.do("show-page", page=gm.write("Telegram", "# COME AT ONCE"))
    assert shown["result"]["opening"] == "COME AT ONCE"
