from django.template import Context, Template


def test_numbers_are_drawn_across_the_box_with_the_highest_at_the_top():
    tags = Template("{% chart_box %}|{% chart_y 0 -10 10 %}|{% chart_points favor -10 10 %}")
    drawn = tags.render(Context({"favor": [2, 10, -10]}))
    assert drawn == "0 0 1000 100|50.0|0,40.0 500,0.0 1000,100.0"
