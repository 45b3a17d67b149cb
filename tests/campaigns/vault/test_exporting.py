from tests.campaigns.pictures.files import added
from tests.campaigns.vault.zips import exported, imported, pages_of

AWKWARD = "---\n100%% sure, <!-- he said -->\n\n`%%`\n:::secret\nA %% B\n:::\n\nEnd."


def test_links_lead_to_files_and_a_player_gets_only_what_she_may_see(gm, ada):
    gm.write("Who? Me!", "Yes.", aliases=["Cook"], folder="Staff")
    gm.write("Plot", "Hm.", hidden=True, aliases=["Tea"])
    secret = f":::secret\n[[Plot]] ![A key](picture:{(key := added(gm))})\n:::"
    gm.write("Hall", f"[[Cook]] has [[Tea]].\n{secret}")
    assert exported(ada) == {
        ".obsidian/app.json": b"{}",
        "Hall.md": b"[[Who_ Me!|Cook]] has [[Tea]].\n",
        "Staff/Who_ Me!.md": b"---\ntitle: Who? Me!\naliases:\n- Cook\n---\nYes.\n",
    }
    files = exported(gm)
    assert files["Hall.md"].endswith(f"%%\n[[Plot]] ![A key](Pictures/{key}.webp)\n%%\n".encode())
    assert files[f"Pictures/{key}.webp"][8:12] == b"WEBP"


def test_a_notebook_goes_out_and_comes_in_again(gm, ada):
    scene = gm.do("start-scene", name="Garden")["scene"]
    cellar = gm.write("Cellar: north", "[[2d6]] [[Hall|up]]", folder="A?/B", aliases=["Vault"])
    pins = [{"x": 0.25, "y": 1, "page": cellar}, {"x": 0, "y": 0.5, "scene": scene}]
    gm.write("Hall", "[[Cellar: north]]", picture=added(gm), pins=pins, pinned=True, shared=True)
    gm.write("Odd", AWKWARD)
    gm.write("a*b")
    gm.write("A?b")
    before, files = pages_of(gm), exported(gm)
    for page in before.values():
        gm.api.delete(f"{gm.root}{page['id']}/")
    after = imported(gm, files)

    def plain(pages):
        kept = ("aliases", "pinned", "shared")
        return {path: [page[each] for each in kept] for path, page in pages.items()}

    assert plain(after) == plain(before)
    cellar, hall = after["A?/B/Cellar: north"], after["Hall"]
    assert (cellar["text"], hall["links"]) == ("[[2d6]] [[Hall|up]]", [cellar["id"]])
    assert [(pin["x"], pin["page"] or pin["scene"]) for pin in hall["pins"]] == [
        (0.25, cellar["id"]),
        (0, scene),
    ]
    assert hall["picture"]
    gm.do("show-page", page=after["Odd"]["id"])
    shown = ada.page(f"notebook/{after['Odd']['id']}/").text
    assert "100%% sure, &lt;!-- he said --&gt;" in shown
    assert ("A %% B" in shown, "End." in shown) == (False, True)
