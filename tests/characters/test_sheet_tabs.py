import re

from django.template import Context, Template

TWO_AND_AN_EMPTY_ONE = Template(
    '{% sheet_tab "a" "First" %}<p>{{ words }}</p>{% endsheet_tab %}'
    '{% sheet_tab "b" "Empty" %} {% endsheet_tab %}'
    '{% sheet_tab "c" "Last" %}3{% endsheet_tab %}'
    '{% sheet_tab "a" "First" %}<hr>{% endsheet_tab %}'
)


def tabs_of(person, character):
    page = person.pages.get(f"/characters/{character}/").text
    return re.findall(r'role="tab" [^>]*>([^<]*)<', page)


def test_blocks_of_one_name_share_a_tab_and_an_empty_one_makes_none():
    tabs = []
    assert TWO_AND_AN_EMPTY_ONE.render(Context({"sheet_tabs": tabs, "words": "<b>"})) == ""
    drawn = Template("{% for tab in tabs %}{{ tab.title }}:{{ tab.html }};{% endfor %}")
    assert drawn.render(Context({"tabs": tabs})) == "First:<p>&lt;b&gt;</p><hr>;Last:3;"


def test_a_page_with_no_tabs_draws_everything_in_place():
    assert TWO_AND_AN_EMPTY_ONE.render(Context({"words": "1"})) == "<p>1</p> 3<hr>"


def test_a_reader_gets_only_the_tabs_that_hold_something_for_them(group, odile):
    cook = group.gm.character("npc", "Cook")
    assert tabs_of(group.owner, odile) == ["Service", "Story", "Items", "Journal", "More"]
    assert tabs_of(group.owner, cook) == ["Journal", "More"]
